// "Draft my speech": its form, and the ways to take the result away.

import { announce, tell } from "../common/announce.js";
import { postForFile } from "../common/api.js";
import { $, fill } from "../common/dom.js";
import { bindFields, fileRow, frameScreen, onFilesChosen } from "../common/forms.js";
import { toggleMenu } from "../common/menu.js";
import { download } from "../common/output.js";
import { Task } from "../common/task.js";
import { countOf } from "../common/words.js";
import { checkSize, forgetFile, keepFile } from "../work/files.js";
import { finished } from "./draft.js";
import { draft, showDownloadSize, task } from "./drafting.js";
import { startEditor } from "./editor.js";
import { EXAMPLE } from "./example.js";
import { startNotices } from "./notices.js";
import { sheetOf } from "./printing.js";
import { form, speech } from "./state.js";

const exporting = new Task($("export-task"), () => $("speech-export"));
let filesShown = null;

// A file takes the place of an older copy of itself.
export async function takeFiles(files) {
  const others = (names) => form.value.files.filter(({ name }) => !names.includes(name));
  try {
    checkSize([...others(files.map(({ name }) => name)), ...files]);
    const older = form.value.files;
    for (const file of files) {
      const kept = await keepFile(file);
      const replaced = older.find((each) => each.name === file.name && form.value.files.includes(each));
      form.update({ files: [...form.value.files.filter((each) => each !== replaced), kept], isOpen: true });
      if (replaced) forgetFile(replaced).then(() => tell(`The earlier ${file.name} was replaced.`));
    }
    if (!task.isRunning) task.stop();
    announce(`Added ${countOf(files.length, "file")}.`);
  } catch (error) {
    task.fail(error.message);
  }
}

function removeFile(file) {
  form.update({ files: form.value.files.filter(({ id }) => id !== file.id) });
  forgetFile(file);
  $("speech-choose").focus();
  announce(`Removed ${file.name}.`);
}

function showForm() {
  const { motion, notes, files } = form.value;
  $("speech-example").hidden = Boolean(motion.trim() || notes.trim() || files.length);
  $("speech-submit").textContent = speech.value ? "Draft it again" : "Draft the speech";
  if (files !== filesShown)
    fill(
      $("speech-files"),
      files.map((file) => fileRow(file, () => removeFile(file))),
    );
  filesShown = files;
}

function exportAs(format, name) {
  exporting.run(null, async (signal) => {
    const { draft: held, edited } = speech.value;
    const shortfall = edited ? null : held.shortfall; // it told of the speech as it was drafted
    download(name, await postForFile("v1/export", { draft: { ...finished(held), shortfall }, format }, signal));
    announce(`${name} is among your downloads.`);
  });
}

export const printed = () => (speech.value ? sheetOf(speech.value.draft) : []);

export function start() {
  const { side, finder } = $("speech-form").elements;
  const fields = ["motion", "minutes", "rebuttal", "notes"].map((key) => [key, $(`speech-${key}`)]);
  frameScreen("speech", form, speech);
  bindFields(form, { ...Object.fromEntries(fields), side, finder });
  form.watch(showForm);
  speech.watch(showForm);
  $("speech-options").open = form.value.finder !== form.empty.finder;
  startEditor();
  startNotices();
  showDownloadSize();
  onFilesChosen($("speech-file"), takeFiles);
  $("speech-choose").addEventListener("click", () => $("speech-file").click());
  $("speech-form").addEventListener("submit", (event) => {
    event.preventDefault();
    draft();
  });
  $("speech-example").addEventListener("click", () => {
    $("speech-submit").focus();
    $("speech-options").open = true;
    form.update(EXAMPLE);
    draft();
  });
  const formats = [
    ["Word", () => exportAs("docx", "speech.docx")],
    ["Markdown", () => exportAs("markdown", "speech.md")],
    ["Print…", () => print()],
  ];
  $("speech-export").addEventListener("click", () => toggleMenu($("speech-export"), formats));
}
