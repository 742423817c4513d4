// What the civilization builds. Each stands on the origin, and rises into negative y.
import type { JSX } from "preact";
import * as viewsCss from "./views.module.css";

const LIT = "#ffe9a3";
const DOOR = "#3b2430";

function times<Drawn>(count: number, draw: (index: number) => Drawn): Drawn[] {
  return Array.from({ length: count }, (_, index) => draw(index));
}

function windows(columns: number, rows: number, left: number, top: number, step: number, fill = LIT) {
  const panes = times(columns * rows, (pane) =>
    // A few are dark, as in any monuments.
    (pane * 5 + rows) % 7 === 3
      ? ""
      : `M${left + (pane % columns) * step} ${top + Math.floor(pane / columns) * step * 1.3}h${step / 2}v${step * 0.7}h-${step / 2}z`,
  );
  return <path d={panes.join("")} fill={fill} />;
}

function battlements(left: number, top: number, teeth: number): string {
  return `M${left} 0V${top}${"h12v12h10v-12".repeat(teeth - 1)}h12V0z`;
}

function sails(count: number, blade: string, fill: string, hub: number) {
  return (
    <g transform={`translate(0 ${hub})`} fill={fill}>
      <g class={viewsCss.sails}>
        {times(count, (sail) => (
          <path d={blade} transform={`rotate(${20 + (sail * 360) / count})`} />
        ))}
      </g>
      <circle r="8" />
    </g>
  );
}

export const BUILDINGS = {
  fire: () => (
    <>
      <circle cy="-30" r="80" fill="#ffb347" opacity=".2" />
      <path
        d="M0-84c6 22 34 34 30 58C27-8-27-8-30-28c-2-14 8-20 10-32 6 4 8 8 9 12 8-10 11-22 11-36z"
        fill="#ff7338"
      />
      <path d="M2-52c4 12 15 18 13 29-3 13-27 13-29 0-1-12 12-16 16-29z" fill={LIT} />
      <path d="M-34-2 32-16M34-2-32-16" stroke="#5d3526" stroke-width="11" stroke-linecap="round" />
    </>
  ),
  hut: () => (
    <>
      <path d="M-46 0v-52h92V0z" fill="#c9794a" />
      <path d="M-64-44Q-22-76 0-116 22-76 64-44 0-32-64-44z" fill="#eebd68" />
      <path d="M-36-46-8-92M0-44v-44M36-46 8-92" stroke="#c9974a" stroke-width="4" />
      <path d="M-14 0v-18a14 14 0 0 1 28 0V0z" fill={DOOR} />
    </>
  ),
  palm: () => (
    <>
      <path d="M0 0q16-70 4-140" fill="none" stroke="#7a4a32" stroke-width="12" />
      <path
        d="M4-140q-50-26-78 22 40-22 78-22zq50-30 80 18-40-20-80-18zq-22-52-66-36 40 8 66 36zq24-54 66-40-42 10-66 40z"
        fill="#2f7d5b"
      />
    </>
  ),
  henge: () => (
    <>
      <path d="M-84 0l4-92h28l5 92zM-16 0l3-96h28l4 96zM52 0l3-70 26-8 6 78z" fill="#9b8490" />
      <path d="M-92-90l2-26 116-4 2 26z" fill="#b9a2a6" />
    </>
  ),
  idol: () => (
    <>
      <path d="M-40 0l8-150q32-26 66 0L42 0z" fill="#a48b92" />
      <path d="M-28-122h58v12h-18l8 46h-38l8-46h-18zM-18-46h38v8h-38z" fill="#6f5a6b" />
    </>
  ),
  ziggurat: () => (
    <>
      <path d="M-190 0l14-62h30l12-58h34l10-54h38v-46H52v46h38l10 54h34l12 58h30L190 0z" fill="#e3a05c" />
      <path d="M0-220h52v46h38l10 54h34l12 58h30L190 0H0z" fill="#c98249" />
      <path d="M-34 0l16-174h36L34 0z" fill="#f6cb87" />
      <path d="M-11-174v-30h22v30z" fill={DOOR} />
    </>
  ),
  tree: () => (
    <>
      <path d="M-7 0v-50H7V0z" fill="#6b4631" />
      <path d="M-30-36a28 28 0 0 1-6-52 37 37 0 0 1 72 0 28 28 0 0 1-6 52z" fill="#2f8456" />
    </>
  ),
  cottage: () => (
    <>
      <path d="M-50 0v-72h100V0z" fill="#f8e9c9" />
      <path d="M-50-38h100M-18 0v-72M18 0v-72M-50-72l32 34M50-72 18-38" stroke="#7a4a32" stroke-width="5" />
      <path d="M-64-68l30-54h52v-18h16v18l30 54z" fill="#c4503c" />
      <path d="M-13 0v-32h26V0z" fill={DOOR} />
    </>
  ),
  windmill: () => (
    <>
      <path d="M-44 0l18-150h52L44 0z" fill="#f1dfc0" />
      <path d="M-32-148Q0-206 32-148zM-12 0v-34h24V0z" fill="#a8452f" />
      {sails(4, "M-3 0v-112h30v84H3V0z", "#7a4a32", -152)}
    </>
  ),
  castle: () => (
    <>
      <path d={battlements(-50, -220, 5)} fill="#a7a6bd" />
      <path d={battlements(-116, -120, 11)} fill="#c7c4d4" />
      <path d="M-160 0v-190h56V0zM104 0v-190h56V0zM-22-210v-66h44v66z" fill="#dcd8e2" />
      <path d="M-170-188l38-76 38 76zM94-188l38-76 38 76zM-32-274 0-340l32 66z" fill="#3f63b5" />
      <path d="M-2-334v-46l48 12-44 14v20z" fill="#e5483d" />
      <path
        d="M-30 0v-46a30 30 0 0 1 60 0V0zM-138-130v-30h12v30zM126-130v-30h12v30zM-7-160v-32H7v32z"
        fill={DOOR}
      />
    </>
  ),
  terrace: () => (
    <>
      <path d="M-78 0v-130H0V0z" fill="#b9583f" />
      <path d="M0 0v-160h78V0z" fill="#d98a56" />
      <path d="M-84-128l14-26h8v-16h14v16H0l8-32h64l12 28H0v30z" fill="#4a3c52" />
      {windows(3, 3, -68, -114, 23)}
      {windows(3, 4, 10, -144, 23)}
    </>
  ),
  factory: () => (
    <>
      <path
        d="M78-262a22 22 0 0 1 8-40 32 32 0 0 1 56-22 40 40 0 1 1 34 62q-50 12-98 0z"
        fill="#f3e2d0"
        opacity=".75"
      />
      <path d="M74 0l5-250h24l5 250zM120 0l4-196h22l4 196z" fill="#7d3b33" />
      <path d="M-150 0v-96l64-48v48l64-48v48l64-48v48h118V0z" fill="#a84a3a" />
      <path d="M78-226h26v12H78zM123-176h24v10h-24z" fill="#f3e2d0" />
      {windows(9, 2, -134, -80, 32)}
    </>
  ),
  clock: () => (
    <>
      <path d="M-30 0v-230h-8v-70h76v70h-8V0z" fill="#d9b07a" />
      <path d="M-42-298 0-380l42 82z" fill="#3f6b6b" />
      <circle cy="-264" r="27" fill="#fff8e6" />
      <path d="M0-284v20l13 8M-12-30v-170M12-30v-170" fill="none" stroke="#6b4631" stroke-width="5" />
    </>
  ),
  train: () => (
    <>
      <path d="M-150-16v-52h100v52z" fill="#8c3b46" />
      <path d="M-40-16v-70H6v30h46v-30h18v30h8l18 40z" fill="#27414a" />
      {windows(4, 1, -142, -58, 24)}
      <path d="M-28-74h22v18h-22z" fill={LIT} />
      {[-128, -72, -18, 22, 58].map((x) => (
        <circle cx={x} cy="-14" r="12" fill="#e5483d" stroke="#27202e" stroke-width="5" />
      ))}
    </>
  ),
  flats: () => (
    <>
      <path d="M-60 0v-190h24v-16h40v16h56V0z" fill="#f0e3d6" />
      {windows(5, 6, -50, -174, 22, "#4e8fc0")}
    </>
  ),
  skyscraper: () => (
    <>
      <path d="M-54 0v-320h18v-34h33v-60h6v60h33v34h18V0z" fill="#3d78b3" />
      <path d="M14-354h22v34h18V0H14z" fill="#2d5d94" />
      {windows(5, 11, -44, -304, 20, "#c9efff")}
    </>
  ),
  glasshouse: () => (
    <>
      <path d="M-56 0v-250l112-56V0z" fill="#5cc3c9" />
      <path
        d={times(9, (floor) => `M-56 ${-24 - floor * 26}h112`).join("")}
        stroke="#d9fbf6"
        stroke-width="6"
      />
    </>
  ),
  turbine: () => (
    <>
      <path d="M-7 0l4-230h6L7 0z" fill="#fff" />
      {sails(3, "M-4 0q-10-40 4-110Q10-40 4 0z", "#fff", -230)}
    </>
  ),
  dome: () => (
    <>
      <path d="M-120 0a120 120 0 0 1 240 0z" fill="#7ef0e0" opacity=".45" />
      <path d="M-60 0v-50a20 20 0 0 1 40 0v-24a22 22 0 0 1 44 0v36a20 20 0 0 1 40 0V0z" fill="#49d6a0" />
      <path
        d="M-120 0a120 120 0 0 1 240 0M-92-40a100 100 0 0 1 50-56"
        fill="none"
        stroke="#c6fff6"
        stroke-width="5"
      />
    </>
  ),
  spire: () => (
    <>
      <path d="M-46 0Q-12-140-10-300L0-430l10 130Q12-140 46 0z" fill="#cdbcff" />
      <ellipse cy="-290" rx="72" ry="22" fill="#8e6cf0" />
      <ellipse cy="-170" rx="50" ry="12" fill="none" stroke="#ff8fd8" stroke-width="6" />
      <path d="M-52-290H52" stroke="#7ef0e0" stroke-width="8" stroke-dasharray="12 11" />
    </>
  ),
  pod: () => (
    <>
      <path d="M-10 0v-130h20V0z" fill="#8e6cf0" />
      <rect x="-62" y="-210" width="124" height="92" rx="46" fill="#f0e6ff" />
      <rect x="-42" y="-180" width="84" height="26" rx="13" fill="#ff8fd8" />
    </>
  ),
  rocket: () => (
    <>
      <path d="M-30-110-66-40V0l40-40h52L66 0v-40l-36-70z" fill="#ff6f91" />
      <path d="M-28-36Q-56-190 0-280 56-190 28-36z" fill="#f6f0ff" />
      <circle cy="-180" r="17" fill="#7ef0e0" stroke="#8e6cf0" stroke-width="7" />
    </>
  ),
} satisfies Record<string, () => JSX.Element>;

export type Building = keyof typeof BUILDINGS;
