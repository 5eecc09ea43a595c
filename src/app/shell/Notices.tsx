import { type ReactElement, useLayoutEffect, useRef } from "react";
import { dismiss } from "../store/notices.ts";
import { type Notice, usePage } from "../store/page.ts";
import { Button } from "../ui/Button.tsx";
import { Icon } from "../ui/Icon.tsx";
import "./notices.css";

export function Notices(): ReactElement {
  const notices = usePage((state) => state.notices);
  const ref = useRef<HTMLElement>(null);
  // Showing it afresh lifts it above any dialog that has opened since.
  useLayoutEffect(() => {
    ref.current?.hidePopover();
    if (notices.length > 0) ref.current?.showPopover();
  }, [notices]);

  return (
    <aside ref={ref} className="notices" popover="manual" aria-label="Notices">
      {notices.map((notice) => (
        <NoticeView key={notice.text} notice={notice} />
      ))}
    </aside>
  );
}

function NoticeView({ notice }: { notice: Notice }): ReactElement {
  const { tone, text, action } = notice;
  const close = (): void => dismiss((other) => other === notice);
  return (
    <div className={`notice notice-${tone}`}>
      <p role={tone === "info" ? "status" : "alert"}>{text}</p>
      {action && (
        <Button
          small
          onClick={() => {
            close();
            action.run();
          }}
        >
          {action.label}
        </Button>
      )}
      <Button variant="quiet" small className="button-icon" aria-label="Dismiss" onClick={close}>
        <Icon name="close" />
      </Button>
    </div>
  );
}
