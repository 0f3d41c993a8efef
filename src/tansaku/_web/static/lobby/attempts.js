// A file's refusal names rows and cells to mend, so it stays on the screen where a toast would pass.
import { Refused } from "../api.js";
import { useState } from "../ui/html.js";

/** Gives `[attempt, problem]`. `problem` is the message of the latest `attempt(work)`, if that was refused. */
export function useAttempts() {
  const [problem, setProblem] = useState(null);

  async function attempt(work) {
    setProblem(null);
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      setProblem(error.message);
    }
  }
  return [attempt, problem];
}
