// Asks the server for orders, whenever the arrangement lacks one.

import { announce, tell } from "../common/announce.js";
import { post } from "../common/api.js";
import { $, setEnabled } from "../common/dom.js";
import { Task } from "../common/task.js";
import { asPins, countChoices } from "./choices.js";
import { offered } from "./models.js";
import { arrangement } from "./state.js";

const ORDERS = 10;
const task = new Task($("order-task"), () => $("proposed-title"), { changed: showRank, isDismissible: false });

async function ask({ sentences, motion, model, choices }, options, signal) {
  const name = await offered(model);
  const record = { sentences, motion: motion || null, ...asPins(choices), ...options };
  return post(name ? `v1/order?${new URLSearchParams({ model: name })}` : "v1/order", record, signal);
}

// Other orders are left until they are wanted, so that a drop is answered sooner.
export async function proposed(wanted, signal) {
  const { order, explanation } = await ask(wanted, { explain: true }, signal);
  const { reasons, calibrated } = explanation;
  return { ...wanted, order, proposal: { orders: [order], hasAll: false, reasons, calibrated } };
}

function propose() {
  const asked = arrangement.value;
  task.run(null, async (signal) => {
    const answered = await proposed(asked, signal);
    const around = countChoices(asked.choices) ? " around your choices" : "";
    announce(String(answered.order) === String(asked.order) ? "The rest stays as it is." : `Ordered again${around}.`);
    arrangement.set(answered);
  });
}

const rankOf = ({ order, proposal }) => proposal.orders.map(String).indexOf(String(order));

function step(by) {
  const now = arrangement.value;
  if (!now?.proposal || task.isRunning) return;
  if (by > 0 && !now.proposal.hasAll) return findOthers(now);
  const order = now.proposal.orders[rankOf(now) + by];
  if (order) {
    arrangement.commit({ ...now, order }, { run: "stepping" });
    announce(`${$("order-rank").textContent}.`);
  } else if (by > 0) tell("There are no more orders to show.");
}

function findOthers(asked) {
  task.run(null, async (signal) => {
    const answer = await ask(asked, { top: ORDERS }, signal);
    const found = [answer, ...answer.alternatives].map(({ order }) => order);
    const orders = [asked.order, ...found.filter((order) => String(order) !== String(asked.order))].slice(0, ORDERS);
    arrangement.set({ ...asked, proposal: { ...asked.proposal, orders, hasAll: true } });
    step(1);
  });
}

function showRank() {
  if (!arrangement.value) return;
  const { proposal } = arrangement.value;
  const rank = proposal ? rankOf(arrangement.value) : 0;
  const settled = rank > 0 ? `Order ${rank + 1} of ${proposal.orders.length}` : proposal ? "Best order" : "Not ordered";
  $("order-rank").textContent = task.isRunning ? "Ordering…" : settled;
  $("order-proposed").setAttribute("aria-busy", task.isRunning);
  setEnabled($("order-previous"), rank > 0);
  setEnabled($("order-next"), proposal !== null && (!proposal.hasAll || rank + 1 < proposal.orders.length));
}

export function startProposing() {
  const isWanted = () => arrangement.value?.proposal === null;
  // Any change makes the answer that is on its way out of date. Another tab answers its own changes.
  arrangement.watch((cause) => (isWanted() && cause !== "elsewhere" ? propose() : task.stop()));
  addEventListener("focus", () => isWanted() && !task.isRunning && !$("order-task").hasChildNodes() && propose());
  $("order-previous").addEventListener("click", () => step(-1));
  $("order-next").addEventListener("click", () => step(1));
}
