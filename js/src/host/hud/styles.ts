// It lies over a game of any colour, so each piece brings its own dark ground. A page restyles it by its parts.
export const STYLES = `
:host {
  --panel: var(--hitwire-panel, #171a28); --text: var(--hitwire-text, #f3f4fb);
  --accent: var(--hitwire-accent, #5b62e0); --radius: var(--hitwire-radius, 12px);
  --line: color-mix(in srgb, var(--text) 17%, transparent); --muted: color-mix(in srgb, var(--text) 72%, var(--panel));
  --glass: color-mix(in srgb, var(--panel) 92%, transparent); --shadow: 0 3px 10px #0005;
  position: absolute; left: 0; top: 0; display: block; pointer-events: none; color-scheme: dark; color: var(--text);
  font: 400 15px/1.35 var(--hitwire-font, system-ui, sans-serif); letter-spacing: normal; text-align: start;
  text-shadow: none; text-transform: none; white-space: normal; overflow-anchor: none;
}
* { box-sizing: border-box; min-width: 0; }
:host([hidden]), [hidden], :is(kbd, span)[part]:empty:not([part~=tile]), [part~=resources]:empty { display: none !important; }
h2, p { margin: 0; }
svg { width: 1.15em; height: 1.15em; flex: none; fill: currentColor; fill-rule: evenodd; }
button {
  margin: 0; padding: 0; border: 0; background: none; color: inherit; font: inherit; text-align: inherit; cursor: pointer;
  pointer-events: auto; touch-action: manipulation; -webkit-tap-highlight-color: transparent;
}
:focus { outline: 0; }
button:focus-visible { outline: 2px solid var(--text); outline-offset: 2px; }
.stage {
  position: absolute; inset: 0; overflow: clip; container-type: size; user-select: none; -webkit-user-select: none;
  -webkit-touch-callout: none;
}

[part~=button] {
  display: inline-flex; flex: none; align-items: center; justify-content: center; gap: .5em; min-height: 40px; padding: 0 1em;
  border: 1px solid var(--line); border-radius: var(--radius); background: var(--glass); font-weight: 650;
}
[part~=open] { position: absolute; top: 10px; right: 10px; padding-inline: .85em 1em; box-shadow: var(--shadow); }
[part~=open] svg { color: color-mix(in srgb, var(--accent) 55%, var(--text)); }

[part~=icon] {
  display: grid; place-items: center; flex: none; overflow: hidden; width: 100%; height: 100%; border-radius: inherit;
  background: radial-gradient(circle at 50% 30%, color-mix(in srgb, var(--tone) 34%, var(--panel)), var(--panel) 85%);
  color: var(--tone); font-size: calc(var(--size) * .46); font-weight: 800; line-height: 1;
}
[part~=icon] canvas { width: 80%; height: 80%; min-height: 0; }
[part~=icon] canvas.solid { width: 100%; height: 100%; border-radius: 0; }
[part~=name] { font-size: 1.07em; font-weight: 750; line-height: 1.2; overflow-wrap: anywhere; }
[part~=description] { color: var(--muted); font-size: .9em; overflow-wrap: anywhere; white-space: pre-line; }
[part~=origin] { color: var(--muted); font-size: .74em; opacity: .85; }
[part~=name], [part~=description], [part~=origin] {
  display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 2;
}
[part~=description] { -webkit-line-clamp: 9; }
[part~=terms] { display: flex; flex-wrap: wrap; gap: 4px; font-size: .76em; font-weight: 600; }
[part~=terms] span { padding: 2px 8px; border-radius: 1em; background: color-mix(in srgb, var(--text) 11%, transparent); }
[part~=key] {
  position: absolute; min-width: 18px; padding: 0 4px; border: 1px solid var(--line); border-radius: 5px;
  background: var(--panel); font: inherit; font-size: 11px; font-weight: 700; line-height: 16px; text-align: center;
}

[part~=tile] {
  position: relative; flex: none; width: var(--size); height: var(--size); border-radius: calc(var(--radius) * .85);
  border: 1.5px solid color-mix(in srgb, var(--tone, var(--text)) 55%, var(--panel)); background: var(--panel);
  box-shadow: var(--shadow); touch-action: none;
}
[part~=tile] [part~=icon], .sweep { border-radius: calc(var(--radius) * .85 - 1.5px); }
.sweep, [part~=wait] { position: absolute; inset: 0; }
.sweep { background: conic-gradient(transparent calc((1 - var(--left, 0)) * 1turn), var(--shade, #000a) 0); }
[part~=timed] .sweep { background: conic-gradient(#000a calc((1 - var(--left, 0)) * 1turn), transparent 0); }
[part~=stacks], [part~=cost] {
  position: absolute; right: -4px; bottom: -4px; padding: 0 5px; border-radius: 8px; background: var(--panel);
  box-shadow: 0 0 0 1px var(--line); font-size: 11px; font-weight: 800; line-height: 16px; white-space: nowrap;
}

[part~=tray] {
  --size: 40px; position: absolute; top: 60px; right: 10px; display: flex; flex-flow: column wrap-reverse;
  align-content: flex-start; gap: 7px; max-height: max(100px, 100% - 210px);
}
[part~=crowded] { --size: 32px; gap: 6px; }
[part~=item] { --shade: #0006; cursor: help; }

[part~=hotbar] {
  --size: 56px; position: absolute; inset: auto 10px max(12px, env(safe-area-inset-bottom));
  display: grid; justify-content: center; justify-items: center; gap: 10px;
}
[part~=slots] { display: flex; flex-wrap: wrap; justify-content: center; gap: 10px 9px; }
[part~=empty] { border: 1.5px dashed var(--line); opacity: .45; box-shadow: none; }
[part~=slot] [part~=key] { top: -6px; left: -5px; }
[part~=slot] [part~=stacks] { top: -5px; bottom: auto; }
[part~=cost] { background: var(--tone); box-shadow: 0 0 0 1.5px var(--panel); color: #0b0d16; }
[part~=wait] { display: grid; place-items: center; color: #fff; font-size: 19px; font-weight: 800; text-shadow: 0 1px 4px #000, 0 0 2px #000; }
:is([part~=waiting], [part~=lacking]) { border-color: color-mix(in srgb, var(--text) 25%, var(--panel)); }
[part~=waiting] [part~=icon] { opacity: .6; }
[part~=lacking] [part~=icon] { filter: grayscale(1); opacity: .45; }
[part~=lacking] [part~=cost] { background: #c9303d; color: #fff; }
[part~=resources] { display: flex; flex-wrap: wrap; justify-content: center; gap: 4px 6px; width: max(100%, 170px); }
[part~=resource] {
  --filled: calc(var(--full, 0) * 100%); display: flex; flex: 1 1 130px; justify-content: space-between; gap: 1em; max-width: 300px;
  padding: 0 9px; border: 1.5px solid var(--panel); border-radius: 10px; box-shadow: var(--shadow);
  background: linear-gradient(90deg, color-mix(in srgb, var(--tone) 62%, #000) var(--filled), var(--panel) 0);
  color: #fff; font-size: 11px; font-weight: 700; line-height: 17px; font-variant-numeric: tabular-nums; white-space: nowrap;
}
[part~=resource] :first-child { overflow: hidden; text-overflow: ellipsis; }
[part~=resource] :last-child { flex: none; }
[part~=refusal] { position: absolute; bottom: calc(100% + 10px); left: 50%; width: max-content; max-width: 100%; translate: -50%; }
[part~=refusal]:not(:empty) {
  padding: 5px 14px; border: 1px solid #ff8a94; border-radius: 1em; box-shadow: var(--shadow);
  background: color-mix(in srgb, #e5484d 26%, var(--panel)); font-size: .9em; font-weight: 650; overflow-wrap: anywhere;
}

[part~=tip] {
  position: absolute; display: grid; gap: 5px; width: max-content; max-width: min(270px, 100% - 76px); padding: 10px 13px;
  border: 1px solid color-mix(in srgb, var(--tone) 50%, var(--panel)); border-radius: var(--radius);
  background: var(--panel); box-shadow: 0 8px 24px #0007;
}

[part~=offer] { position: absolute; inset: 0; display: flex; flex-direction: column; align-items: center; gap: 22px; padding: 16px; }
[part~=pausing] {
  overflow: auto; pointer-events: auto; background: color-mix(in srgb, var(--panel) 72%, #0008); backdrop-filter: blur(3px);
}
[part~=pausing] > :first-child { margin-top: auto; }
[part~=pausing] > :last-child { margin-bottom: auto; }
[part~=offer] [part~=title] { font-size: clamp(20px, 3.4cqw, 30px); font-weight: 800; text-align: center; text-shadow: 0 2px 10px #000a; }
[part~=cards] { display: flex; flex: none; flex-wrap: wrap; justify-content: center; gap: 16px; width: 100%; }
[part~=card] {
  --size: 76px; position: relative; display: flex; flex: 1 1 170px; flex-direction: column; align-items: center; gap: 14px;
  max-width: 216px; padding: 24px 16px 14px; text-align: center; border-radius: calc(var(--radius) * 1.4);
  border: 1.5px solid color-mix(in srgb, var(--tone) 48%, var(--panel)); box-shadow: 0 10px 28px #0007;
  background: linear-gradient(color-mix(in srgb, var(--tone) 20%, var(--panel)), var(--panel) 62%);
}
[part~=card] [part~=icon] {
  width: var(--size); height: var(--size); border-radius: 26%;
  box-shadow: 0 0 0 1.5px color-mix(in srgb, var(--tone) 60%, transparent), 0 0 26px color-mix(in srgb, var(--tone) 35%, transparent);
}
[part~=card] [part~=key] { top: 10px; left: 10px; }
.about { display: flex; flex: 1; flex-direction: column; gap: 6px; width: 100%; }
.about [part~=name] { font-size: 1.16em; }
.about [part~=terms] { justify-content: center; margin-top: 2px; }
.about [part~=origin] { margin-top: auto; padding-top: 6px; }
[part~=level] {
  color: color-mix(in srgb, var(--tone) 75%, var(--text)); font-size: .7em; font-weight: 800; letter-spacing: .09em;
  text-transform: uppercase;
}
[part~=skip] { min-width: 110px; color: var(--muted); }
.early button { pointer-events: none; }
[part~=card]:focus-visible { border-color: var(--tone); outline-offset: 3px; }
[part~=offer]:not([part~=pausing]) { gap: 8px; padding: 60px 60px 0; }
[part~=offer]:not([part~=pausing]) [part~=card] { --size: 40px; flex-direction: row; align-items: start; gap: 10px; max-width: 260px; padding: 10px; text-align: start; font-size: 13px; }
[part~=offer]:not([part~=pausing]) :is([part~=title], [part~=origin], [part~=level]) { display: none; }
[part~=offer]:not([part~=pausing]) [part~=key] { top: -6px; left: -5px; }
[part~=offer]:not([part~=pausing]) [part~=terms] { justify-content: start; }

@container (width < 600px) {
  [part~=hotbar] { --size: 52px; }
  [part~=offer] { gap: 14px; padding: 58px 14px 14px; }
  [part~=cards] { gap: 10px; }
  [part~=card] { --size: 58px; flex: 1 1 100%; flex-direction: row; max-width: 440px; padding: 13px 14px; text-align: start; }
  [part~=card] [part~=key] { top: -6px; left: -5px; }
  .about { flex-flow: row wrap; align-items: baseline; justify-content: space-between; gap: 4px 10px; }
  .about > :nth-child(n + 3) { width: 100%; }
  .about [part~=terms] { justify-content: start; }
  .about [part~=origin] { padding-top: 0; }
  [part~=offer]:not([part~=pausing]) { padding-left: 14px; }
}
@container (height < 460px) {
  [part~=hotbar] { --size: 46px; gap: 8px; }
  [part~=tray] { --size: 32px; max-height: max(70px, 100% - 130px); }
  [part~=offer] { gap: 10px; padding: 10px; }
  [part~=offer] [part~=title] { font-size: 19px; }
  [part~=card] { --size: 44px; gap: 8px; padding: 12px 12px 10px; font-size: 13px; }
}
@container (height < 130px) { [part~=tray] { display: none; } }
@container (width < 600px) and (height < 460px) {
  [part~=crowded] { --size: 25px; gap: 4px; }
  [part~=crowded] [part~=stacks] { padding: 0 2px; font-size: 9px; line-height: 11px; }
}

[part~=drop] { position: absolute; inset: 0; display: grid; padding: 18px; background: color-mix(in srgb, var(--panel) 78%, transparent); }
[part~=drop] span {
  display: flex; align-items: center; justify-content: center; gap: .5em; font-size: 24px; font-weight: 750;
  border: 2px dashed color-mix(in srgb, var(--accent) 55%, var(--text)); border-radius: calc(var(--radius) * 1.5);
}

dialog {
  flex-direction: column; width: min(640px, 100vw - 16px); max-width: none; max-height: min(760px, 100dvh - 24px); padding: 0;
  overflow: hidden; border: 1px solid var(--line); border-radius: calc(var(--radius) * 1.4); pointer-events: auto;
  background: var(--panel); color: inherit; box-shadow: 0 24px 70px #0009;
}
dialog[open] { display: flex; }
dialog::backdrop { background: #07080fa6; backdrop-filter: blur(3px); }
header, footer { display: flex; flex: none; align-items: center; justify-content: space-between; gap: 8px 12px; }
header { padding: 10px 10px 10px 18px; border-bottom: 1px solid var(--line); }
header h2 { font-size: 1.3em; font-weight: 750; }
[part~=close] { width: 40px; padding: 0; border-color: transparent; }
.scroll { min-height: 120px; padding: 16px; overflow: auto; overscroll-behavior: contain; user-select: text; }
[part~=loading]:not(:empty) { padding: 2em; color: var(--muted); text-align: center; }
footer {
  flex-wrap: wrap; padding: 12px 16px; border-top: 1px solid var(--line); font-size: .93em;
  background: color-mix(in srgb, var(--accent) 16%, var(--panel));
}
footer span { flex: 1 1 11em; }
[part~=new-run] { border-color: transparent; background: var(--accent); color: var(--hitwire-on-accent, #fff); }

@media (hover: hover) {
  [part~=button]:hover { border-color: var(--muted); }
  button[part~=tile]:hover, [part~=card]:hover { border-color: var(--tone); }
}
@media (hover: none) { [part~=key] { display: none; } }
@keyframes arrive { from { opacity: 0; transform: translateY(14px) scale(.95); } }
@keyframes pop { from { opacity: 0; transform: scale(1.5); } }
@media (prefers-reduced-motion: no-preference) {
  [part~=card] { animation: arrive .24s calc(var(--order) * 50ms) ease-out backwards; transition: translate .12s; }
  [part~=card]:is(:hover, :focus-visible) { translate: 0 -4px; }
  button[part~=tile] { animation: pop .22s ease-out; transition: scale .08s; }
  [part~=slot]:active { scale: .92; }
  dialog[open] { animation: arrive .16s ease-out; }
}
`;
