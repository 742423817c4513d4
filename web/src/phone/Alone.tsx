// Someone with no table in their home has the show on their own device, whenever they have no task.
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { onChange } from "../changes";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { playMusic } from "../sound/music";
import { example, playLinesAndExamples } from "../staging/Example";
import { online, view } from "../state/connection";
import { Table } from "../table/Table";
import { askToBeTheVoice } from "../table/TurnOn";
import { isAwaited, type View } from "../view";

// The show has its own controls for these.
const SHOWN_ON_STAGE = ["start", "admit"];

/** What the player chose to look at, until play moves on. */
const chosen = signal({ moment: "", show: false });

export function standInForATable(): void {
  playLinesAndExamples((line) => !line.private && Boolean(view.value?.room.alone));
  playMusic(({ room }) => room.alone);
  let was = false;
  const notice = () => {
    const alone = online.value && Boolean(view.value?.room.alone);
    if (alone && !was) askToBeTheVoice();
    was = alone;
  };
  onChange(view, notice);
  onChange(online, notice);
}

function hasATask(shown: View): boolean {
  const asked = shown.offers.filter(({ aside, kind }) => !aside && !SHOWN_ON_STAGE.includes(kind));
  return asked.some(({ takes }) => takes !== "nothing") || (isAwaited(shown) && shown.secrets.length > 0);
}

interface Props {
  view: View;
  /** The phone's own page, given a button for its header. */
  children: (toggle: ComponentChildren) => ComponentChildren;
}

export function Alone({ view: shown, children }: Props) {
  const task = hasATask(shown);
  const moment = `${shown.stage}/${task}`;
  const show = Boolean(example.value) || (chosen.value.moment === moment ? chosen.value.show : !task);
  const flip = () => {
    chosen.value = { moment, show: !show };
  };
  const toggle = !example.value && (
    <Button look="icon" picture={show ? "📱" : "📺"} onClick={flip}>
      {t(show ? "see_my_page" : "see_the_show")}
    </Button>
  );
  return show ? <Table view={shown}>{toggle}</Table> : children(toggle);
}
