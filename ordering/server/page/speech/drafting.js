// Checks the form, and has the server draft a speech from it.

import { Problem, listModels, listModelsSoon, post } from "../common/api.js";
import { $ } from "../common/dom.js";
import { reveal } from "../common/forms.js";
import { Task } from "../common/task.js";
import { plainly } from "../common/words.js";
import { asUpload } from "../work/files.js";
import { fromServer } from "./draft.js";
import { form, replaceSpeech, speech } from "./state.js";

const MINUTES = [0.25, 20];
const DRAFTING = "Reading your sources and drafting…";

export const task = new Task($("speech-task"), () => $($("speech-form").hidden ? "speech-toggle" : "speech-submit"));

// Takes "2.5", "2,5" and "2:30". Null if it is blank.
function minutesIn(text) {
  const clock = text.trim().match(/^(\d+):([0-5]\d)$/);
  if (clock) return Number(clock[1]) + clock[2] / 60;
  return text.trim() ? Number(text.replace(",", ".")) : null;
}

function faultIn({ motion, minutes, files, notes }) {
  const length = minutesIn(minutes) ?? MINUTES[0];
  if (!motion.trim()) return ["speech-motion", "Give the motion, such as “This House would ban gambling”."];
  if (!(length >= MINUTES[0] && length <= MINUTES[1])) {
    return ["speech-minutes", "Give a length between 0:15 and 20 minutes, such as 3 or 2:30."];
  }
  if (!files.length && !notes.trim())
    return ["speech-choose", "Choose some files, or paste some notes, to quote from."];
  return null;
}

export async function showDownloadSize() {
  const { megabytes, downloaded } = (await listModels().catch(() => null))?.speech ?? {};
  if (megabytes && downloaded >= megabytes) $("speech-download").textContent = "slower; already downloaded";
}

// Ends when `signal` is aborted, the download is over, or the server is gone, which the draft's request reports.
async function followDownload(signal) {
  for (;;) {
    const { megabytes, downloaded } = (await listModelsSoon(signal).catch(() => null))?.speech ?? {};
    if (signal.aborted) return;
    if (!(downloaded < megabytes)) return task.progress(DRAFTING);
    task.progress("Downloading what it needs, this once:", downloaded, megabytes);
  }
}

async function request({ motion, side, minutes, rebuttal, files, notes, finder }) {
  const sources = await Promise.all(files.map(asUpload));
  if (notes.trim()) sources.push({ name: "notes.txt", text: notes });
  const method = finder === "quick" ? { extractor: "patterns" } : {};
  return {
    motion: motion.trim(),
    side,
    minutes: minutesIn(minutes),
    pace: speech.value?.draft.pace,
    rebuttal,
    sources,
    ...method,
  };
}

export function draft() {
  task.run(DRAFTING, async (signal) => {
    const asSent = form.value;
    const [field, fault] = faultIn(asSent) ?? [];
    if (fault) {
      form.update({ isOpen: true });
      $(field).focus();
      throw new Problem(fault, []);
    }
    if (asSent.finder === "best") followDownload(signal);
    const answer = await post("v1/speech", await request(asSent), signal);
    const warnings = answer.warnings.map(plainly);
    if (!answer.draft.paragraphs.length)
      throw new Problem([answer.shortfall ?? "No speech was found.", ...warnings].join(" "), []);
    replaceSpeech({ draft: fromServer(answer.draft), minutes: minutesIn(asSent.minutes), warnings, edited: null });
    reveal("speech", form, asSent, $("draft-title"), "Your draft is ready.");
    showDownloadSize();
  });
}
