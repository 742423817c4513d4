import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { LiveRegion } from "../access/LiveRegion";
import { sayTitle } from "../access/reading";
import { t } from "../lines";
import { sheets } from "../state/sheets";
import { Button } from "./Button";
import { Notices } from "./Notices";
import * as css from "./Sheet.module.css";

interface Props {
  title: ComponentChildren;
  onClose: () => void;
  children: ComponentChildren;
}

export function Sheet({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    if (element?.showModal) element.showModal();
    else element?.setAttribute("open", "");
    sheets.value = [...sheets.value, id];
    sayTitle(document.getElementById(id) as HTMLElement);
    return () => {
      element?.close?.();
      sheets.value = sheets.value.filter((other) => other !== id);
    };
  }, [id]);
  return (
    <dialog ref={dialog} class="sheet" aria-labelledby={id} onCancel={onClose}>
      <div class={css.sheetTop}>
        <h2 id={id} data-title>
          {title}
        </h2>
        <Button look="icon" picture="✖️" onClick={onClose}>
          {t("close")}
        </Button>
      </div>
      <Notices layer={id} />
      {children}
      <LiveRegion layer={id} />
    </dialog>
  );
}

interface OpenerProps {
  label: string;
  picture: string;
  look?: "quiet" | "icon";
  children: (close: () => void) => ComponentChildren;
}

/** A button, and the sheet that it opens. */
export function SheetButton({ label, picture, look = "icon", children }: OpenerProps) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button
        look={look}
        picture={picture}
        title={label}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        {label}
      </Button>
      {open && (
        <Sheet title={label} onClose={close}>
          {children(close)}
        </Sheet>
      )}
    </>
  );
}
