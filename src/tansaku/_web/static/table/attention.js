// Telling someone that the table waits for them: a mark in the title and, if they wish, a sound and a notification.
import { Refused } from "../api.js";
import { Checkbox } from "../ui/fields.js";
import { html, useLayoutEffect, useRef } from "../ui/html.js";
import { useUpdate } from "../ui/redraw.js";
import { toast } from "../ui/toast.js";
import { t } from "../words.js";
import { table } from "./session.js";

const NOTES_HZ = [784, 1047];
const NOTE_SECONDS = 0.16;
let audio;

const wants = (alert) => localStorage.getItem(alert) === "on";
const canNotify = "Notification" in window && "serviceWorker" in navigator;

// A browser lets a page make sounds only once it has been touched.
function allowSound() {
  if (!wants("sound")) return;
  audio ??= new AudioContext();
  audio.resume();
}
addEventListener("click", allowSound);

function chime() {
  allowSound();
  if (audio.state !== "running" && !navigator.userActivation?.isActive) return;
  NOTES_HZ.forEach((frequency, place) => {
    const start = audio.currentTime + place * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE_SECONDS);
  });
}

/** A phone shows a notification only through a service worker. */
async function notifier() {
  const registration = await navigator.serviceWorker.register("../static/table/notifier.js");
  while (!registration.active) {
    const worker = registration.installing ?? registration.waiting;
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
  return registration;
}

async function notify({ table: name, prompt }) {
  const about = { body: prompt?.text ?? t("ui.awaited"), tag: location.pathname, renotify: true, data: location.href };
  await (await notifier()).showNotification(name, about);
}

export function useAttention(frame) {
  const cue = frame.awaited && !table.viewingAs ? (frame.prompt?.stamp ?? "turn") : null;
  const before = useRef(cue);
  useLayoutEffect(() => {
    document.title = `${cue ? `● ${t("ui.awaited")} · ` : ""}${frame.table} · Tansaku`;
    const isAway = document.hidden || !document.hasFocus();
    // Someone who is answering one prompt after another needs no reminder.
    if (cue && cue !== before.current && (isAway || !before.current)) {
      if (wants("sound")) chime();
      if (frame.prompt && document.querySelector("dialog[open]")) toast(frame.prompt.text); // which it covers
      if (isAway && canNotify && wants("notification") && Notification.permission === "granted") notify(frame);
    }
    before.current = cue;
  }, [cue, frame.table]);
}

export function AlertSettings() {
  const update = useUpdate();
  function set(alert, isOn) {
    localStorage.setItem(alert, isOn ? "on" : "off");
    update();
  }
  function setSound(isOn) {
    set("sound", isOn);
    if (isOn) chime();
  }
  async function setNotification(isOn) {
    if (isOn && (await Notification.requestPermission()) !== "granted") throw new Refused(t("ui.notification_denied"));
    set("notification", isOn);
  }
  const notifies = canNotify && wants("notification") && Notification.permission === "granted";
  return html`
    <div class="row">
      <${Checkbox} label=${t("ui.sound")} value=${wants("sound")} onChange=${setSound} />
      <${Checkbox} label=${t("ui.notification")} value=${notifies} disabled=${!canNotify} onChange=${setNotification} />
    </div>
    ${!canNotify && html`<small class="quiet">${t("ui.notification_missing")}</small>`}`;
}
