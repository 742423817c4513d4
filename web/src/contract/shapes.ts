// The plain data that a game hands to the shell's parts.
import type { ComponentChildren } from "preact";
import type sounds from "../../gibble_web/sounds.json";
import type { Offer, Text, Word } from "../view";

export interface OfferProps {
  offer: Offer;
  /** Called once the host has accepted the move. */
  onTaken?: () => void;
  /** Its button is not the main one. */
  secondary?: boolean;
}

export interface Gloss {
  word: Word;
  picture: string;
  /** The first is shown, and all can be searched for. */
  meanings: string[];
  /** A class for a word that stands out, which the sentence builder also puts first. */
  mark?: string;
}

export type TimbreName = keyof typeof sounds.timbres | "bell" | "horn" | "drum" | "tick" | "flute" | "pad";

export interface Tune {
  /** Semitones above middle C, one for each beat. A dot is a rest, and `0+4+7` a chord. */
  notes: string;
  /** Seconds from one note to the next. */
  beat: number;
  /** Seconds that each note rings for. */
  ring: number;
  timbre?: TimbreName;
  /** 1 is as loud as a cue. */
  volume?: number;
}

export interface Music {
  /** Seconds from one note to the next. */
  beat: number;
  /** Each loops by itself, so parts of different lengths seldom repeat together. */
  parts: Omit<Tune, "beat">[];
}

export interface Award {
  picture: string;
  title: string;
  /** A name, or an invented word. */
  to: ComponentChildren;
  /** What in play earned it, in a few words. */
  why: ComponentChildren;
}

/** One step of a worked example. It stays while its words are spoken and captioned. */
export interface Slide {
  say: Text;
  show: ComponentChildren;
}

export interface Keepsake {
  title: string;
  subtitle: string;
  entries: { word: string; meaning: string; note?: string; picture?: string }[];
  colours: { paper: string; ink: string; word: string };
  /** A font family for the title and the words. */
  font: string;
  /** Draws the top of the picture, behind the title, in a box of this size. */
  banner?(pen: CanvasRenderingContext2D, width: number, height: number): void | Promise<void>;
}

/** One of a game's best words or worst misunderstandings, in its ending's reel. */
export interface Clip {
  title: string;
  word: Word;
  meaning: string;
  picture?: string;
  /** Who made it, or who took it for what. */
  note?: string;
}
