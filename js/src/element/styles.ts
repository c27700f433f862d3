// Colours are mixed from the page's text colour, so that the element suits a dark page and a light one as it is.
export const STYLES = `
:host { display: block; color-scheme: inherit; }
:host([hidden]), [hidden], p:empty:not([role]) { display: none !important; }
* { box-sizing: border-box; min-width: 0; }
p, ul { margin: 0; padding: 0; }

[part~=manager] {
  --accent: var(--hitwire-accent, #5b62e0);
  --on-accent: var(--hitwire-on-accent, #fff);
  --danger: var(--hitwire-danger, #e5484d);
  --warning: var(--hitwire-warning, #d99a1c);
  --surface: var(--hitwire-surface, color-mix(in srgb, currentColor 5%, transparent));
  --border: var(--hitwire-border, color-mix(in srgb, currentColor 20%, transparent));
  --muted: var(--hitwire-muted, color-mix(in srgb, currentColor 72%, transparent));
  --radius: var(--hitwire-radius, 8px);
  line-height: 1.4; text-align: start; overflow-wrap: anywhere;
}
.dim, [part~=version], [part~=authors], [part~=hint] { color: var(--muted); font-size: .85em; }

button, input, select, textarea { font: inherit; color: inherit; margin: 0; }
:focus-visible { outline: 2px solid color-mix(in srgb, var(--accent) 60%, currentColor); outline-offset: 2px; }
button, [part~=input] {
  min-height: 2.25em; padding: .3em .8em; border: 1px solid var(--border); border-radius: calc(var(--radius) * .75);
  background: var(--surface);
}
button { cursor: pointer; flex: none; font-size: .9em; min-height: 2.5em; }
button:hover, button[aria-expanded=true] { border-color: var(--muted); }
button[aria-expanded=true] { background: var(--border); }
[part~=add], [part~=download], [part~=update] { background: var(--accent); border-color: transparent; color: var(--on-accent); font-weight: 600; }
[part~=add]:focus-visible { outline-color: var(--accent); }
[part~=confirm] { border-color: var(--danger); font-weight: 600; }
option { color: CanvasText; background: Canvas; }
::placeholder { color: var(--muted); }
[aria-invalid=true] { border-color: var(--danger); outline-color: var(--danger); }
[part~=slider] { flex: 1; height: 2.25em; accent-color: var(--accent); cursor: pointer; }
[part~=switch] {
  appearance: none; flex: none; width: 2.75em; height: 1.6em; padding: .2em; border-radius: 1em; cursor: pointer;
  background: color-mix(in srgb, currentColor 35%, transparent);
}
[part~=switch]::before {
  content: ""; display: block; width: 1.2em; height: 1.2em; border-radius: 50%; background: var(--on-accent);
}
[part~=switch]:checked { background: var(--accent); }
[part~=switch]:checked::before { margin-inline-start: 1.15em; }

[part~=tabs] { display: flex; gap: .25em; margin-bottom: .75em; border-bottom: 1px solid var(--border); }
[part~=tab], [part~=tab]:hover { border: 0; border-bottom: 3px solid transparent; border-radius: 0; background: none; font-size: 1em; }
[part~=tab][aria-pressed=true] { border-color: var(--accent); font-weight: 600; }
[part~=browse-search] { width: 100%; }
[part~=browse-status]:not(:empty) { padding: 2.5em 1em; text-align: center; color: var(--muted); }
:is([part~=more], [part~=retry]) { display: block; margin: .75em auto 0; }
[part~=download][aria-disabled=true] { border-color: transparent; background: none; color: var(--muted); cursor: default; }
[part~=progress] { width: 6em; accent-color: var(--accent); }
[part~=homepage] { color: var(--muted); font-size: .85em; }
:is([part~=profile], [part~=modders]) span { flex: 1 1 14em; }
[part~=profile], [part~=modders] { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: .5em; margin-top: 1em; }
[part~=drop] {
  display: flex; flex-wrap: wrap; align-items: center; justify-content: center; gap: .5em .75em; padding: 1em;
  border: 1px dashed color-mix(in srgb, currentColor 40%, transparent); border-radius: var(--radius);
}
.dragging { outline: 2px solid var(--accent); outline-offset: 4px; border-radius: var(--radius); }
.dragging [part~=drop] { border-color: var(--accent); background: color-mix(in srgb, var(--accent) 18%, transparent); }
[part~=search] { width: 100%; margin-top: .75em; }
[part~=empty] { padding: 2.5em 1em; text-align: center; text-wrap: balance; color: var(--muted); }
[part~=status], [part~=outcome], [part~=note] { scroll-margin: 1em; }
:is([part~=status], [part~=outcome]):not(:empty) { margin-top: .75em; font-size: .9em; }
[part~=busy]::before {
  content: ""; display: inline-block; width: .8em; height: .8em; margin-inline-end: .5em; vertical-align: -.15em;
  border: 2px solid var(--border); border-top-color: var(--accent); border-radius: 50%;
}
[part~=note]:not(:empty) {
  --tone: var(--warning);
  margin-top: .75em; padding: .55em .8em; max-height: 16em; overflow: auto; font-size: .9em; white-space: pre-wrap;
  border-inline-start: 3px solid var(--tone); border-radius: calc(var(--radius) / 2);
  background: color-mix(in srgb, var(--tone) 14%, transparent);
}
[part~=note]:is([part~=error], [part~=browse-error], [part~=skipped], [part~=question]) { --tone: var(--danger); }
[part~=note][part~=pending] { --tone: var(--accent); }
:is([part~=question], [part~=budget]) { display: flex; flex-wrap: wrap; align-items: center; justify-content: end; gap: .5em; }
:is([part~=question], [part~=budget]) span { flex: 1 1 20em; }
:is([part~=question], [part~=budget]) button { font-size: 1em; }

[part~=list], [part~=listings] { display: grid; grid-template-columns: minmax(0, 1fr); gap: .5em; margin-top: .75em; list-style: none; }
[part~=mod], [part~=listing] { padding: .75em; border: 1px solid var(--border); border-radius: var(--radius); background: var(--surface); }
.head { display: flex; flex-wrap: wrap; align-items: center; gap: .6em 1em; }
.summary { display: flex; flex: 1 1 14em; gap: .75em; }
.summary .about { align-self: center; }
.actions { display: flex; flex-wrap: wrap; justify-content: end; align-items: center; gap: .5em; margin-inline-start: auto; }
.actions [part~=switch] { margin-inline-start: .25em; }
[part~=icon] {
  display: grid; place-items: center; flex: none; width: 3em; height: 3em; overflow: hidden;
  border-radius: var(--radius); background: color-mix(in srgb, var(--accent) 22%, transparent);
}
[part~=icon] span { font-size: 1.35em; font-weight: 700; }
[part~=icon] canvas { width: 100%; height: 100%; }
[part~=off] [part~=icon] { filter: grayscale(1); opacity: .55; }
[part~=off] :is([part~=name], [part~=description]) { color: var(--muted); }
[part~=name] { font-weight: 600; }
[part~=version] { margin-inline-start: .25em; }
[part~=description] { max-height: 8.4em; overflow: auto; font-size: .9em; white-space: pre-line; }
.title, [part~=authors] { max-height: 4.2em; overflow: auto; }

[part~=settings] { margin-top: .75em; }
[part~=field] {
  display: flex; flex-wrap: wrap; align-items: center; column-gap: 1em; padding: .6em 0;
  border-top: 1px solid var(--border);
}
[part~=field] .about { flex: 999 1 10em; padding-block: .2em; }
.control { display: flex; flex: 1 1 19em; align-items: center; justify-content: end; gap: .75em; }
.control:has([part~=switch], .dim) { flex: none; margin-inline-start: auto; }
.control [part~=input] { flex: 1; width: 0; text-overflow: ellipsis; }
.control .number { flex: none; width: 5.75em; text-align: end; font-variant-numeric: tabular-nums; }
[part~=field-error] { flex-basis: 100%; font-size: .85em; color: color-mix(in srgb, var(--danger) 70%, currentColor); }
[part~=field-error]:not(:empty) { margin-top: .4em; }
[part~=items] { display: block; }
[part~=item] { margin-top: .5em; padding-inline: .75em; border: 1px solid var(--border); border-radius: var(--radius); }
summary { padding-block: .5em; cursor: pointer; }
[part~=add-item] { margin-top: .5em; }
[part~=remove-item] { margin-bottom: .75em; }
[part~=color] { width: 3em; height: 2.25em; padding: 0; border: 0; background: none; cursor: pointer; }
textarea[part~=input] { font: .85em ui-monospace, monospace; resize: vertical; }
[part~=reset] { display: block; margin: .25em 0 0; margin-inline-start: auto; }

@keyframes spin { to { rotate: 1turn; } }
@media (prefers-reduced-motion: no-preference) {
  [part~=busy]::before { animation: spin .8s linear infinite; }
  [part~=switch]::before { transition: margin .12s; }
}
@media (forced-colors: active) {
  [part~=switch] { appearance: auto; }
  [part~=switch]::before { display: none; }
}
`;
