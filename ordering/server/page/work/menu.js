// The menu "Your work": save, open and clear.

import { tell } from "../common/announce.js";
import { confirmLoss } from "../common/dialog.js";
import { $ } from "../common/dom.js";
import { onFilesChosen } from "../common/forms.js";
import { toggleMenu } from "../common/menu.js";
import { download } from "../common/output.js";
import { Task } from "../common/task.js";
import { arrangement } from "../order/state.js";
import { speech } from "../speech/state.js";
import { forgetAllFiles } from "./files.js";
import { hasWork, packWork, replaceWork, unpackWork } from "./saving.js";
import { emptyAll } from "./storage.js";

const LOSS = "The text, the speeches and the chosen files that are here now will go, and Undo cannot bring them back.";
const task = new Task($("work-task"), () => $("work-menu"));

function save() {
  task.run(null, async () => {
    const today = new Date().toLocaleDateString("sv"); // as 2030-12-31
    download(`ordering-work-${today}.json`, await packWork());
    tell("Saved among your downloads.");
  });
}

function open([file]) {
  task.run(null, async () => {
    const work = await unpackWork(file);
    if (hasWork() && !(await confirmLoss("Replace your work with this file?", LOSS, "Replace my work"))) return;
    Task.stopAll();
    await replaceWork(work);
    if (!arrangement.value !== !speech.value) location.hash = speech.value ? "speech" : "order";
    tell(`Opened ${file.name}.`);
  });
}

async function clear() {
  if (!(await confirmLoss("Clear everything?", LOSS, "Clear everything"))) return;
  Task.stopAll();
  emptyAll();
  await forgetAllFiles();
  tell("Cleared.");
}

export function startWorkMenu() {
  const items = [
    ["Save to a file", save],
    ["Open a saved file…", () => $("work-file").click()],
    "-",
    ["Clear everything…", clear],
  ];
  $("work-menu").addEventListener("click", () => toggleMenu($("work-menu"), items));
  $("save-instead").addEventListener("click", save);
  onFilesChosen($("work-file"), open);
}
