/** A small game shows only the last few lines, and always Black Flash's latest. */
const UNLESS_FLASH = ':not(:nth-last-child(1 of [data-mod=":blackFlash"]))';

/** A game's own rule beats these if it starts with `.hitwire-presenter`. */
export const CSS = `
.hitwire-presenter {
  color: #fff; font: 700 13px/1.25 var(--hitwire-font, system-ui, sans-serif); text-align: start; letter-spacing: normal;
  user-select: none; -webkit-user-select: none; overflow-anchor: none;
}
.hitwire-numbers, .hitwire-splats { position: absolute; inset: 0; isolation: isolate; }
.hitwire-banners, .hitwire-notifications, .hitwire-chat { position: absolute; display: grid; gap: 4px; }

.hitwire-number, .hitwire-splat {
  position: absolute; top: 0; left: 0; max-width: min(320px, 70cqw); padding: 0 4px; overflow: hidden;
  font-size: 17px; font-weight: 900; text-overflow: ellipsis; white-space: nowrap;
  paint-order: stroke; -webkit-text-stroke: 4px #1d1526;
}
.hitwire-hurt { color: #ff7d8a; }
.hitwire-heal { color: #8dffb0; }
.hitwire-blocked { color: #cfd8ea; font-size: 14px; }
.hitwire-splat { color: var(--tone); font-size: 20px; font-style: italic; }
.hitwire-splat:where([data-style="crit"], [data-style="reward"]) { color: #ffd23f; }
.hitwire-splat:where([data-style="blackFlash"]) {
  z-index: 1; box-sizing: border-box; min-width: 84px; padding: 13px 24px; text-align: center;
  background: radial-gradient(#060008 45%, #ff1f3d 85%); color: #fff; font-size: 24px; -webkit-text-stroke: 5px #d80f2c;
  clip-path: polygon(0 50%, 12% 38%, 4% 12%, 26% 21%, 33% 0, 49% 17%, 67% 0, 74% 20%, 97% 10%, 88% 37%,
    100% 53%, 87% 64%, 95% 90%, 72% 80%, 63% 100%, 49% 83%, 31% 100%, 25% 79%, 3% 88%, 12% 63%);
}

.hitwire-banners { inset: var(--hitwire-top, var(--hitwire-hud-top, 12px)) 12px auto; gap: 6px; justify-items: center; }
.hitwire-banner, .hitwire-notification { display: flex; gap: 9px; align-items: center; box-sizing: border-box; }
.hitwire-text, .hitwire-line {
  display: -webkit-box; overflow: hidden; overflow-wrap: anywhere; -webkit-box-orient: vertical; -webkit-line-clamp: 3;
}
.hitwire-icon { flex: none; box-sizing: border-box; width: 18px; height: 18px; fill: var(--tone); fill-rule: evenodd; }
.hitwire-icon svg { display: block; width: 100%; height: 100%; fill: inherit; }

.hitwire-banner {
  max-width: min(620px, 100%); padding: 6px 18px; border: 2px solid var(--tone); border-radius: 26px;
  background: linear-gradient(100deg, color-mix(in srgb, var(--tone) 24%, #000000f0), #0b0410f0 60%);
  box-shadow: 0 0 22px color-mix(in srgb, var(--tone) 45%, transparent);
  font-size: clamp(14px, 2.6cqw, 19px); font-style: italic; font-weight: 900;
}
:where(.hitwire-banner) .hitwire-text { padding-inline-end: 2px; -webkit-line-clamp: 2; }
:where(.hitwire-banner) .hitwire-icon { width: 1.7em; height: 1.7em; margin-inline-start: -10px; }
:where(.hitwire-banner) .hitwire-icon:where(:not(.hitwire-picture)) {
  padding: 0.26em; border-radius: 50%; background: var(--tone); fill: #060008;
}

.hitwire-notifications { right: 10px; bottom: var(--hitwire-bottom, var(--hitwire-hud-bottom, 10px)); max-width: min(300px, 47cqw); justify-items: end; }
.hitwire-notification {
  --tone: #a9c3ff; padding: 6px 10px; border-left: 4px solid var(--tone); border-radius: 7px;
  background: color-mix(in srgb, var(--tone) 18%, #120f1cee);
}
.hitwire-notification:where([data-style="Success"]) { --tone: #5fd38d; }
.hitwire-notification:where([data-style="Warning"]) { --tone: #ffc24d; }
.hitwire-notification:where([data-style="Danger"]) { --tone: #ff4d5e; }

.hitwire-notices { position: absolute; inset: auto 12px calc(var(--hitwire-bottom, var(--hitwire-hud-bottom, 10px)) + 15cqh); display: grid; gap: 4px; justify-items: center; }
.hitwire-notice { padding: 6px 12px; border: 1px solid #ffc24d; border-radius: 7px; background: #120f1cf2; overflow-wrap: anywhere; }

.hitwire-chat { bottom: var(--hitwire-bottom, var(--hitwire-hud-bottom, 10px)); left: 10px; gap: 2px; max-width: 47cqw; justify-items: start; }
.hitwire-line { padding: 2px 8px; border-radius: 5px; background: #0b0910e0; }
.hitwire-light { background: #f4f1ffe8; }

@container (width < 600px) {
  .hitwire-notifications, .hitwire-chat { font-size: 11px; }
  .hitwire-chat > :nth-last-child(n + 4)${UNLESS_FLASH} { display: none; }
}
@container (height < 380px) {
  .hitwire-banners { gap: 3px; }
  .hitwire-banner { padding-block: 2px; font-size: 13px; }
  :where(.hitwire-banner) .hitwire-icon { margin-inline-start: -15px; }
  .hitwire-notification { padding-block: 3px; }
  .hitwire-notifications > :nth-last-child(n + 3)${UNLESS_FLASH},
  .hitwire-chat > :nth-last-child(n + 4)${UNLESS_FLASH} { display: none; }
}
`;
