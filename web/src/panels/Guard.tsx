/** A sandbox may answer with something that cannot be drawn. It is ended then, and the lab is drawn afresh. */

import { type ComponentChildren, Fragment } from "preact";
import { useErrorBoundary, useRef, useState } from "preact/hooks";
import { useLab } from "../state/hooks";

export function Guard({ children }: { children: ComponentChildren }) {
  const { code } = useLab();
  const [attempt, setAttempt] = useState(0);
  const recovering = useRef(false); // one reply may break several parts
  recovering.current = false;
  useErrorBoundary((error) => {
    recovering.current ||= code.distrust();
    if (!recovering.current) throw error; // a fault of our own
    setAttempt(attempt + 1);
  });
  return <Fragment key={attempt}>{children}</Fragment>;
}
