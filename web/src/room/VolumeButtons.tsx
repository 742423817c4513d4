import { t } from "../lines";
import { Button } from "../parts/Button";
import { QUIETEST_FIRST } from "../sound/volume";
import { move } from "../state/connection";
import type { View } from "../view";

export function VolumeButtons({ view: shown }: { view: View }) {
  const offer = shown.offers.find(({ kind, about }) => kind === "set" && about === "volume");
  if (!offer) return null;
  const button = (step: number, picture: string, name: string) => {
    const next = QUIETEST_FIRST[QUIETEST_FIRST.indexOf(offer.current) + step];
    return (
      <Button
        picture={picture}
        unavailable={next ? undefined : t(`no_${name}`)}
        onClick={() => move(offer, next)}
      >
        {t(name)}
      </Button>
    );
  };
  return (
    <>
      {button(-1, "🔉", "quieter")}
      {button(1, "🔊", "louder")}
    </>
  );
}
