import { useRef } from "preact/hooks";
import type { Board } from "../../generated/flibble";
import { t } from "../../lines";
import type { View } from "../../view";
import { Book, Leaf } from "./Book";
import { Coining } from "./Coining";
import { Matching } from "./Matching";
import { CubeMoment, RulingMoment } from "./moments";
import { Reveal } from "./Reveal";
import { Scores } from "./Scores";
import { Spread } from "./Spread";
import { Vote } from "./Vote";

export function spotlit(board: Board) {
  return board.words.find(({ author }) => author === board.spotlight);
}

export function Pages({ view }: { view: View<Board> }) {
  const { board, phase } = view;
  const shown = spotlit(board);
  if (phase === "scores") return <Scores key={view.stage} view={view} />;
  if (phase === "vote" && shown) return <Vote view={view} shown={shown} />;
  if (shown?.number) return <Reveal key={shown.author} board={board} shown={shown} />;
  if (phase !== "match") return <Coining view={view} />;
  if (!view.offers.some(({ kind }) => kind === "match")) return <Spread view={view} />;
  return (
    <Book>
      <Leaf head={t("secret")} timer={view.timer}>
        <Matching view={view} />
      </Leaf>
    </Book>
  );
}

export function Tv({ view }: { view: View<Board> }) {
  const { board, phase } = view;
  const onTrial = useRef<number | null>(null);
  if (phase !== "scores") onTrial.current = phase === "vote" ? board.spotlight : null;
  const tried = board.words.find(({ author, judged }) => judged && author === onTrial.current);
  return (
    <>
      <Pages view={view} />
      {phase === "coin" && <CubeMoment key={board.round} board={board} />}
      {tried && <RulingMoment key={tried.author} board={board} shown={tried} />}
    </>
  );
}
