// What there is to know about a draft: that it fell short, the server's warnings, and earlier drafts.

import { announce } from "../common/announce.js";
import { pick } from "../common/dialog.js";
import { $, h } from "../common/dom.js";
import { redraw } from "../common/redraw.js";
import { warningList } from "../common/warnings.js";
import { countOf } from "../common/words.js";
import { earlier, replaceSpeech, speech } from "./state.js";
import { countWords, title } from "./wording.js";

const otherDrafts = () => earlier.value.filter(({ edited }) => edited !== speech.value?.edited);

async function goBack() {
  const option = (each) => {
    const time = new Date(each.edited).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    return { value: each, text: title(each.draft), note: `${countOf(countWords(each.draft), "word")}, edited ${time}` };
  };
  const chosen = await pick("Go back to…", otherDrafts().map(option));
  if (!chosen) return;
  replaceSpeech(chosen);
  announce("The earlier draft is open.");
}

function dismiss() {
  speech.commit({ ...speech.value, warnings: [], draft: { ...speech.value.draft, shortfall: null } });
}

function notices({ draft, warnings, edited }) {
  // The page has no number of paragraphs to ask for.
  const shortfall = draft.shortfall?.replace("ask for more paragraphs", "see the spare sentences");
  const notes = [shortfall && edited ? `Before your edits: ${shortfall}` : shortfall, ...warnings].filter(Boolean);
  const count = otherDrafts().length;
  const kept =
    count === 1 ? "The draft that you edited earlier is kept." : `${count} drafts that you edited earlier are kept.`;
  return [
    notes.length > 0 &&
      h("div.notice", {}, warningList(notes), h("button", { "data-key": "dismiss", onclick: dismiss }, "Dismiss")),
    count > 0 && h("p.kept", {}, kept, h("button.quiet.small", { "data-key": "earlier", onclick: goBack }, "Go back…")),
  ];
}

export function startNotices() {
  const show = () => redraw($("speech-notices"), speech.value && notices(speech.value), () => $("draft-title"));
  speech.watch(show);
  earlier.watch(show);
}
