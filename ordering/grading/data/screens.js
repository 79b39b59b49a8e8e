// Shows the screen that the answers call for. Texts and names reach the document only as text.

const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const spendPress = guardPresses();
let answers = null;
let offer = null; // a loaded file and the kept answers, while the judge chooses between them

function show() {
  const { step, orders, grades } = answers ?? {};
  let name = offer ? "choice" : "welcome";
  if (grades === null) name = step < orders.length ? "ordering" : "between";
  else if (grades) name = step < grades.length ? "grading" : "done";
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== name;
  for (const id of ["problem", "saved", "moved", "sentences", "paragraph", "copy"]) byId(id).textContent = "";
  for (const button of document.querySelectorAll(".back")) button.disabled = !step;
  byId("bar").hidden = !answers;
  byId("pause").hidden = name === "done";
  byId("judge").textContent = answers?.judge ?? "";
  const screen = byId(name);
  ({ welcome, choice, ordering, between, grading, done })[name](screen);
  screen.querySelector("h1").focus();
  scrollTo(0, 0);
  spendPress();
}

function begin(found) {
  [answers, offer] = [found, null];
  go(0);
}

// A file replaces the kept answers unasked only if it holds all their work.
function load(found) {
  const kept = parsed(keptText(keyOf(found.judge)));
  const lost = kept && lostWork(kept, found);
  if (!lost || !(lost.orders || lost.grades || lost.reopens)) return begin(found);
  [answers, offer] = [null, { found, kept, lost }];
  show();
}

function go(steps) {
  answers.step += steps;
  keep(answers);
  show();
}

function head(screen, noun, all) {
  const { motion } = STUDY.texts[all[answers.step].text];
  screen.querySelector("h1").textContent = `${noun} ${answers.step + 1} of ${all.length}`;
  screen.querySelector("progress").value = answers.step / all.length;
  screen.querySelector(".motion").hidden = !motion;
  screen.querySelector(".motion bdi").textContent = motion;
}

function welcome() {
  byId("size").textContent = counted(STUDY.texts.length, "text");
  byId("name").value = "";
  const buttons = keptAnswers().map((found) => {
    const button = document.createElement("button");
    button.textContent = `Continue as ${found.judge}`;
    // Read again, as another tab may have gone on.
    button.addEventListener("click", () => begin(parsed(keptText(keyOf(found.judge))) ?? found));
    return button;
  });
  byId("known").replaceChildren(...buttons);
}

function choice() {
  const { found, kept, lost } = offer;
  byId("owner").textContent = kept.judge;
  byId("in-browser").textContent = progressOf(kept);
  byId("in-file").textContent = progressOf(found);
  const losses = [];
  if (lost.orders) losses.push(`the order of ${counted(lost.orders, "text")}`);
  if (lost.grades) losses.push(counted(lost.grades, "grade"));
  byId("loss").textContent = losses.length
    ? `If you use the file, you lose ${losses.join(" and ")} that you gave here.`
    : "If you use the file, you go back to part 1.";
}

function progressOf({ step, orders, grades }) {
  if (!grades) return `in part 1, at text ${Math.min(step + 1, orders.length)} of ${orders.length}`;
  return `part 1 done, and ${grades.filter(({ grade }) => grade).length} of ${counted(grades.length, "order")} graded`;
}

function ordering(screen) {
  head(screen, "Text", answers.orders);
  const { text, order } = answers.orders[answers.step];
  for (const index of order) {
    const row = byId("sentence").content.firstElementChild.cloneNode(true);
    row.dataset.index = index;
    row.querySelector("p").textContent = STUDY.texts[text].sentences[index];
    byId("sentences").append(row);
  }
  labelRows();
}

function labelRows() {
  const rows = [...byId("sentences").children];
  rows.forEach((row, place) => {
    const [grip, words, up, down] = row.children;
    grip.setAttribute("aria-label", `${place + 1} of ${rows.length}: ${words.textContent}`);
    up.disabled = place === 0;
    down.disabled = place === rows.length - 1;
  });
}

function between() {
  const places = answers.orders.flatMap(({ order }, place) => (isAsShown(order) ? place + 1 : []));
  byId("untouched").hidden = places.length === 0;
  byId("untouched").textContent =
    `You moved nothing in ${places.length === 1 ? "text" : "texts"} ${places.join(", ")}. ` +
    "If that was a slip, go back.";
}

function grading(screen) {
  head(screen, "Order", answers.grades);
  const { text, positions, grade } = answers.grades[answers.step];
  const { order } = answers.orders.find((each) => each.text === text); // the true one, or it would not be here
  byId("paragraph").textContent = positions.map((place) => STUDY.texts[text].sentences[order[place]]).join(" ");
  for (const input of document.getElementsByName("grade")) input.checked = input.value === grade;
}

function done() {
  byId("nothing").hidden = answers.grades.length > 0;
  byId("copy").textContent = asText(answers);
}

function save() {
  byId("saved").textContent = `Look for ${download(answers ?? offer.kept)} in your downloads.`;
  spendPress();
}

function refuse(reason) {
  byId("problem").textContent = reason;
}

byId("start").addEventListener("submit", (event) => {
  event.preventDefault();
  const judge = byId("name").value.trim().replace(/\s+/g, " ");
  if (!judge) refuse("Please give a name or a code.");
  else if (parsed(keptText(keyOf(judge))))
    refuse("Someone has started under that name. If it was you, continue below; if not, choose another.");
  else begin(newAnswers(judge));
});

byId("file").addEventListener("change", async ({ target }) => {
  if (!target.files.length) return;
  const found = parsed(await target.files[0].text());
  target.value = "";
  if (found) load(found);
  else refuse("That file is damaged, or was not saved from this study.");
});

makeSortable(byId("sentences"), (row) => {
  const rows = [...byId("sentences").children];
  const current = answers.orders[answers.step];
  current.moved ||= !isAsShown(current.order); // or a text that is moved back would pass for untouched
  current.order = rows.map((each) => Number(each.dataset.index));
  keep(answers);
  labelRows();
  byId("moved").textContent = `Now ${rows.indexOf(row) + 1} of ${rows.length}.`;
});

byId("grades").addEventListener("change", ({ target }) => {
  answers.grades[answers.step].grade = target.value;
  keep(answers);
});

// On the document, since a click on plain text or the background takes the focus out of the section.
document.addEventListener("keydown", (event) => {
  const { key, altKey, ctrlKey, metaKey, target } = event;
  if (byId("grading").hidden || altKey || ctrlKey || metaKey) return;
  if (/^[1-4]$/.test(key)) {
    const input = document.getElementsByName("grade")[key - 1];
    input.focus();
    input.click();
  } else if (key === "Enter" && !target.matches("button")) {
    event.preventDefault();
    byId("grades").requestSubmit();
  }
});

byId("grades").addEventListener("submit", (event) => {
  event.preventDefault();
  if (answers.grades[answers.step].grade) go(1);
});

const onClick = (button, action) => button.addEventListener("click", action);

onClick(byId("ordered"), () => go(1));
onClick(byId("close"), () => begin({ ...answers, step: 0, grades: blankGrades(answers) }));
onClick(byId("save"), save);
onClick(byId("pause"), save);
onClick(byId("save-kept"), save);
onClick(byId("use-kept"), () => begin(offer.kept));
onClick(byId("use-file"), () => begin(offer.found));
onClick(byId("leave"), () => {
  withStorage(() => sessionStorage.removeItem(PREFIX));
  answers = null;
  show();
});
for (const button of document.querySelectorAll(".back")) onClick(button, () => go(-1));

// Two tabs of one judge stay in step, or the older would overwrite the newer.
addEventListener("storage", ({ key, newValue }) => {
  if (offer && key === keyOf(offer.found.judge)) return load(offer.found);
  if (!answers || key !== keyOf(answers.judge)) return;
  answers = parsed(newValue) ?? answers;
  show();
});

const lastKey = withStorage(() => {
  localStorage.setItem(PREFIX, ""); // warn before the judge starts
  localStorage.removeItem(PREFIX);
  return sessionStorage.getItem(PREFIX);
});
answers = lastKey && parsed(keptText(lastKey));
show();
if (lastKey && !answers) refuse("The progress that this browser kept is gone or damaged. Load a saved file, or start again.");
