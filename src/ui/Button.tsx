import type { ComponentProps, ReactElement } from "react";
import { Icon, type IconName } from "./Icon.tsx";
import "./button.css";

export interface ButtonProps extends ComponentProps<"button"> {
  /** `primary` is the one main action of a screen; `quiet` has no border. */
  variant?: "primary" | "plain" | "quiet";
  small?: boolean;
}

export function Button({ variant = "plain", small, className, ...rest }: ButtonProps): ReactElement {
  const classes = ["button", `button-${variant}`, small && "button-small", className];
  return <button type="button" className={classes.filter(Boolean).join(" ")} {...rest} />;
}

/** Its label is for screen readers. */
export function IconButton({
  icon,
  label,
  ...rest
}: ButtonProps & { icon: IconName; label: string }): ReactElement {
  return (
    <Button variant="quiet" className="button-icon" aria-label={label} {...rest}>
      <Icon name={icon} />
    </Button>
  );
}

/** Looks like a link, and sits in a line of text. */
export function TextButton(props: ComponentProps<"button">): ReactElement {
  return <button type="button" className="text-button" {...props} />;
}
