import * as css from "./Spotlights.module.css";

const LETTERS = "blipsnorkfuzzlewomptigmoo";

/** The backdrop between games: spotlights, and stray letter tiles. */
export function Spotlights() {
  return (
    <div class={css.spotlights}>
      <svg viewBox="0 0 1600 900" preserveAspectRatio="xMidYMin slice" aria-hidden="true">
        <path class={css.beam} d="M250 -60 -150 900H750Z" />
        <path class={css.beam} d="M800 -60 400 900H1200Z" />
        <path class={css.beam} d="M1350 -60 850 900H1750Z" />
        {[...LETTERS].map((letter, index) => {
          const [x, y] = [(index * 389) % 1600, 110 + ((index * 263) % 640)];
          return (
            <g
              key={index}
              class={css.mote}
              transform={`translate(${x} ${y}) rotate(${((index * 47) % 60) - 30})`}
            >
              <rect x="-24" y="-26" width="48" height="52" rx="10" />
              <text y="12">{letter}</text>
            </g>
          );
        })}
      </svg>
    </div>
  );
}
