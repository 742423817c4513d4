import { useId } from "preact/hooks";
import { BUILDINGS } from "./buildings";
import { ERAS, type Era, type Plot } from "./eras";
import "./Landscape.module.css";

const HORIZON = 618;
const STARS = Array.from(
  { length: 60 },
  (_, star) => `M${(star * 577) % 1600} ${(star * star * 37) % 430}h0`,
);
const CLOUD = "M0 0a26 26 0 0 1 22-40 40 40 0 0 1 74-14 32 32 0 0 1 50 22A17 17 0 0 1 146 0z";
export const FOLK = ["#ffc247", "#ff8f7a", "#8fe0c0", "#c9b0ff", "#8fd0ff"];
const STROLLS = [
  390, 1290, 110, 1480, 1080, 540, 250, 1370, 960, 660, 1190, 30, 850, 460, 1570, 750, 1020, 600,
];

interface Props {
  generation: number;
  /** How much of the era is built, from 0 to 1. */
  grown: number;
  folk: number;
}

export function Landscape({ generation, grown, folk }: Props) {
  const era = ERAS[generation] as Era;
  const sky = useId();
  const [x, y, sunlight] = era.sun;
  const earned = era.earned.slice(0, Math.ceil(grown * era.earned.length));
  return (
    <svg class="landscape" viewBox="0 0 1600 900" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
      <linearGradient id={sky} x2="0" y2="1">
        {era.sky.map((colour, stop) => (
          <stop key={stop} offset={[0, 0.6, 1][stop]} stop-color={colour} />
        ))}
      </linearGradient>
      <rect width="1600" height={HORIZON} fill={`url(#${sky})`} />
      {era.starry && (
        <path d={STARS.join("")} stroke="#fff" stroke-width="4" stroke-linecap="round" opacity=".7" />
      )}
      <g fill={sunlight} transform={`translate(${x} ${y})`}>
        <circle r="120" opacity=".15" />
        <circle r="70" />
        {generation === ERAS.length - 1 && (
          <ellipse rx="140" ry="24" fill="none" stroke="#7ef0e0" stroke-width="8" transform="rotate(-18)" />
        )}
      </g>
      <g fill="#fff" opacity={era.starry ? 0.08 : 0.35}>
        <path d={CLOUD} transform="translate(90 260) scale(1.5)" />
        <path d={CLOUD} transform="translate(760 210)" />
        <path d={CLOUD} transform="translate(1360 300) scale(1.2)" />
      </g>
      <path
        d="M0 470l150-120 130 90 150-150 210 190 150-70 190 80 260-110 130 50 130-100 100 70v230H0z"
        fill={era.mountains}
      />
      <g opacity=".55">
        <Plots key={generation} plots={era.relics} ground={535} />
      </g>
      <path d="M0 540q200-70 420-24t440 8 400-10 340-14v130H0z" fill={era.hills} />
      <path d="M0 600q400-22 800-4t800-4v310H0z" fill={era.ground[0]} />
      <path d="M0 770q380-50 820-8t780-18v160H0z" fill={era.ground[1]} />
      <Plots key={generation} plots={[...earned, ...era.founded]} ground={HORIZON} />
      {STROLLS.slice(0, folk).map((x, index) => (
        <g
          key={x}
          transform={`translate(${x} ${HORIZON + 14 + (index % 3) * 7}) scale(${index % 2 ? -1 : 1} 1)`}
        >
          <Gibberer colour={FOLK[index % FOLK.length] as string} />
        </g>
      ))}
    </svg>
  );
}

function Plots({ plots, ground }: { plots: Plot[]; ground: number }) {
  return (
    <g>
      {plots.map(([building, x, scale]) => (
        <g key={x} transform={`translate(${x} ${ground}) scale(${scale})`}>
          <g class="building" style={{ "--index": Math.round(x / 200) }}>
            {BUILDINGS[building]()}
          </g>
        </g>
      ))}
    </g>
  );
}

/** One of the people, who are mostly mouth. */
export function Gibberer({ colour }: { colour: string }) {
  return (
    <g class="gibberer">
      <path d="M-17-6v-22a17 17 0 0 1 34 0v22l-5 6-5-6H-7l-5 6z" fill={colour} />
      <path d="M-3-31h0M9-31h0" stroke="#17262b" stroke-width="5" stroke-linecap="round" />
      <path d="M-5-23h16a8 9 0 0 1-16 0z" fill="#17262b" />
    </g>
  );
}
