// What a game's folder may give the shell. Every part is optional: with none, the game is played from its offers.
import type { ComponentChildren, FunctionComponent } from "preact";
import type { Offer, Seat, Text, View } from "../view";
import type { Award, Clip, Gloss, Keepsake, Music, OfferProps, Slide, Tune } from "./shapes";

/**
 * Where an offer is drawn: `asked` is the task of the moment, `at hand` a small button beside it,
 * and `scene` is left to the game's own `Tv` or `Phone`.
 */
export type Place = "asked" | "at hand" | "menu" | "scene";

export interface Ending {
  /** Who won, or how far the table came. */
  result: ComponentChildren;
  /** At most four are shown. */
  awards: Award[];
  /** In the order that the host tells them. The TV shows each while a line that has its word is said. */
  reel?: Clip[];
}

/** How the Decks page shows the cards of a game that has decks. `Card` is an entry of the host's preview. */
export interface DeckPages<Card> {
  /** Mends the cards, if they are more than a text each. `read` is what the host now makes of them. */
  Editor?: FunctionComponent<{ cards: Card[]; read: Card[]; onChange: (cards: Card[], file: File) => void }>;
}

type Scene<Board> = FunctionComponent<{ view: View<Board> }>;

export interface GamePages<Board = unknown, Card = unknown> {
  picture?: string;
  /** A class for the root element, under which the game's styles set the design tokens. */
  theme?: string;
  /** Its cover in the lobby and on the home page, in a box of 16 by 9. A variant has none. */
  Poster?: FunctionComponent;

  /** Fills the TV behind everything else. It is decoration, and high contrast hides it. */
  Backdrop?: Scene<Board>;
  /** Fills the TV's stage, a box of fixed size. */
  Tv?: Scene<Board>;
  /** Above the phone's task, or in its place while the player waits. */
  Phone?: Scene<Board>;
  /** Icon buttons in the phone's header. */
  Tools?: Scene<Board>;
  /** Instead of the plain card of `view.secrets`. */
  Secrets?: Scene<Board>;
  /** Beside a player's name in the list of seats. */
  Standing?: FunctionComponent<{ view: View<Board>; seat: number }>;
  /** The parts of the shell that the scene makes needless now. A screen reader still gets the prompt. */
  hides?(view: View<Board>, tv: boolean): ("prompt" | "seats" | "ready")[];
  /** What the page's heading says before the phase. The default is the game's name. */
  title?(view: View<Board>): string[];
  /** A seat's part in the game, as a picture and words. */
  role?(view: View<Board>, seat: Seat): [picture: string, words: string] | null;

  /** Undefined leaves an offer where the shell would put it. */
  place?(offer: Offer, view: View<Board>, tv: boolean): Place | undefined;
  /** By offer kind: a button's picture, and a control instead of the one for what the offer takes. */
  pictures?: Record<string, string>;
  controls?: Record<string, FunctionComponent<OfferProps & { view: View<Board> }>>;
  /** Requests to the host that this game adds to the menu, each with its picture. */
  commands?: Record<string, string>;
  /** The words that a sentence is built from. */
  glossary?(board: Board): Gloss[];

  /** The latest turn of talk, for screen readers and to end its live caption. `id` changes with it. */
  lastTurn?(view: View<Board>): { id: string; seat: number; words: string } | null;
  /** What "Read to me" says unasked as a view arrives, instead of each new question. Undefined is the default. */
  readOnArrival?(view: View<Board>, before: View | null): Text | undefined;

  /** By the `cue` of a line, instead of the shell's tune of that name. */
  cues?: Record<string, Tune>;
  /** Give the same object for as long as it should play on. */
  music?(view: View<Board>): Music | null;
  /** Shown and spoken as a room's first game opens. It must take under 45 seconds. */
  example?(view: View<Board>): Slide[];
  /** Takes the place of `Tv` and `Phone` once the game is over. */
  ending?(view: View<Board>): Ending;
  /** The picture to save, offered at the ending, where the shell adds the rest of the evening, and on the record's page. */
  keepsake?(board: Board): Keepsake;
  Record?: FunctionComponent<{ board: Board }>;
  deck?: DeckPages<Card>;
}

const registered = new Map<string, GamePages>();

export function register<Board, Card>(name: string, pages: GamePages<Board, Card>): void {
  // A view's board is of the game that the view names, which is the one looked up for it.
  registered.set(name, pages as GamePages);
}

export function pagesOf(game: string | null | undefined): GamePages {
  return registered.get(game ?? "") ?? {};
}

export function gamesWith(part: keyof GamePages): string[] {
  return [...registered.keys()].filter((name) => pagesOf(name)[part]);
}

export function pictureOfGame(game: string): string {
  return pagesOf(game).picture ?? "🎲";
}
