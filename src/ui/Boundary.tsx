import { Component, type ReactNode, Suspense } from "react";
import { Note } from "./Note.tsx";

interface BoundaryProps {
  /** A change of this lets the children try again. */
  resetKey?: unknown;
  children: ReactNode;
}

/** Keeps a part that is still downloading, or that has failed, from taking the rest of the page with it. */
export class Boundary extends Component<BoundaryProps, { error: Error | null }> {
  override state: { error: Error | null } = { error: null };

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override componentDidUpdate(previous: BoundaryProps): void {
    if (this.state.error && previous.resetKey !== this.props.resetKey) this.setState({ error: null });
  }

  override render(): ReactNode {
    if (!this.state.error) return <Suspense>{this.props.children}</Suspense>;
    return (
      <Alert>
        This part of the page could not be shown. Check the connection and reload. ({this.state.error.message}
        )
      </Alert>
    );
  }
}

/** An error's message. Without one, nothing is drawn. */
export function Alert({ children }: { children?: ReactNode }): ReactNode {
  return (
    <Note className="failed-part" role="alert">
      {children}
    </Note>
  );
}
