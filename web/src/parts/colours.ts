const COLOURS = ["#d9ccff", "#8fd8ff", "#ffb3d1", "#8ff0c4", "#ffe27a", "#ffb08a", "#c6f07a", "#f0b3ff"];

/** The style of something in a seat's own colour. */
export function colouredFor(seat: number) {
  return { background: COLOURS[seat % COLOURS.length] };
}
