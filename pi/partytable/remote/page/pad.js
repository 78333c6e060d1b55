// The pad: it tells the table when it went down and came up, by this phone's own clock.

import { art, h, redrawing, words } from "./dom.js";
import { t } from "./language.js";
import { tell } from "./link.js";

/** A press that `intercept` answers with true is not sent. */
export function pad(intercept) {
  const node = h("div", { id: "pad", role: "button", tabIndex: 0, "aria-label": t("Pad") });
  const fingers = new Set();

  // An event's own stamp is when the screen was touched, however late this code runs.
  function down(finger, { timeStamp }) {
    if (fingers.size === 0) {
      if (intercept()) return;
      tell("down", timeStamp);
      node.classList.add("down");
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
    }
    fingers.add(finger);
  }

  function up(finger, { timeStamp }) {
    if (!fingers.delete(finger) || fingers.size > 0) return;
    tell("up", timeStamp);
    node.classList.remove("down");
  }

  node.onpointerdown = (event) => {
    down(event.pointerId, event);
    if (event.isTrusted) node.setPointerCapture(event.pointerId);
  };
  node.onpointerup = node.onpointercancel = (event) => up(event.pointerId, event);
  node.onkeydown = (event) => [" ", "Enter"].includes(event.key) && !event.repeat ? down("key", event) : undefined;
  node.onkeyup = node.onblur = (event) => up("key", event);
  // Safari zooms on a double tap and shows its magnifier on a hold, whatever the style says.
  for (const type of ["touchstart", "contextmenu"]) node.addEventListener(type, (event) => event.preventDefault(), { passive: false });

  const draw = redrawing(node, ({ seat, score, prompt, question }) => [
    seat && h(".who", art(`seat${seat.number}`), words("b", seat.name), score !== undefined && h("span.score", score)),
    question ? words("p.asked", question) : art(seat?.picture ?? "pad-up", "face"),
    h("p.prompt", prompt),
  ]);

  return {
    node,
    update({ seats, mine, game, headline, prompt, lagging, playing, language }) {
      const seat = seats.find((each) => each.number === mine);
      const score = game?.scores?.find((line) => line.seat === mine)?.score;
      const inPlay = game?.addressed === mine && headline || t("Eyes on the TV!");
      const usual = !seat ? t("Slap to join") : playing ? inPlay : t("This is your pad");
      node.dataset.seat = mine ?? "";
      draw({
        seat,
        score,
        question: seat && (game?.card?.own?.language === language ? game.card.own : game?.card)?.text,
        prompt: lagging ? t("Lagging. Move nearer the router.") : prompt || usual,
      });
    },
  };
}
