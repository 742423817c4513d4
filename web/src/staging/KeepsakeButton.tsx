import { useEffect, useState } from "preact/hooks";
import { pagesOf } from "../contract/pages";
import type { Keepsake } from "../contract/shapes";
import type { Played } from "../generated/messages";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { Picture } from "../parts/Picture";
import { SheetButton } from "../parts/Sheet";
import { partsOfEvening } from "./evening";
import { paint } from "./keepsake";

interface Props {
  game: string | null;
  board: unknown;
  /** A record has only its own game. */
  evening?: Played[];
}

export function KeepsakeButton({ game, board, evening = [] }: Props) {
  const { keepsake } = pagesOf(game);
  if (!keepsake) return null;
  return (
    <SheetButton look="quiet" label={t("keepsake")} picture="🖼️">
      {() => <Preview keepsake={keepsake(board)} evening={evening} />}
    </SheetButton>
  );
}

/** An image, since on plain HTTP a phone shares only by a long press on one. */
function Preview({ keepsake, evening }: { keepsake: Keepsake; evening: Played[] }) {
  const [picture, setPicture] = useState<{ files: File[]; address: string } | "failed" | null>(null);
  const name = `${keepsake.title}.png`;
  useEffect(() => {
    const painted = paint(keepsake, partsOfEvening(evening)).then(
      (blob) => ({
        files: [new File([blob], name, { type: blob.type })],
        address: URL.createObjectURL(blob),
      }),
      () => "failed" as const,
    );
    painted.then(setPicture);
    return () => painted.then((old) => old !== "failed" && URL.revokeObjectURL(old.address));
  }, []);
  if (!picture) return <p role="status">{t("painting")}</p>;
  if (picture === "failed") return <p class="problem">{t("unreachable")}</p>;
  const { files, address } = picture;
  // It is refused when the player closes the device's own sheet.
  const share = () => navigator.share({ files }).catch(() => {});
  return (
    <div class="stack centred">
      <div class="chips">
        <a class="button main" href={address} download={name}>
          <Picture of="📥" /> {t("save_picture")}
        </a>
        {navigator.canShare?.({ files }) && (
          <Button picture="📤" onClick={share}>
            {t("share_picture")}
          </Button>
        )}
      </div>
      <img src={address} alt={`${keepsake.title}: ${keepsake.subtitle}`} />
    </div>
  );
}
