import { acceptCompletion, autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { json, jsonLanguage } from "@codemirror/lang-json";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, type Text } from "@codemirror/state";
import { Decoration, EditorView, keymap, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";

export interface Problem {
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
}

const FOLLOWING = Annotation.define<true>();

const COLOURS = HighlightStyle.define([
  { tag: tags.propertyName, color: "#8ecbff" },
  { tag: tags.string, color: "#a8e6a1" },
  { tag: [tags.number, tags.bool, tags.null], color: "#ffc24d" },
]);

/** The JSON grammar has no comments. Strings are matched too, so that a "//" within one is passed over. */
const COMMENT_MATCHER = new MatchDecorator({
  regexp: /"(?:[^"\\]|\\.)*"|\/\/.*/g,
  decoration: ([text]) => (text.startsWith("//") ? Decoration.mark({ class: "cm-comment" }) : null),
});

const COMMENTS = ViewPlugin.define(
  (view) => ({
    marks: COMMENT_MATCHER.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = COMMENT_MATCHER.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

const THEME = EditorView.theme(
  {
    "&": { height: "100%", fontSize: "12px", background: "var(--bg)" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
    ".cm-gutters": { background: "var(--bg)", color: "var(--muted)", border: "0" },
    ".cm-activeLine, .cm-activeLineGutter": { background: "#ffffff0d" },
    ".cm-comment, .cm-comment *": { color: "var(--muted)" },
    ".cm-tooltip": { background: "var(--raised)", border: "1px solid var(--line)", maxWidth: "340px" },
  },
  { dark: true },
);

/** The core counts columns in characters, and points at the start of a value or key. */
function diagnosticOf(doc: Text, { severity, message, line = 1, column = 1 }: Problem): Diagnostic {
  const { from, text } = doc.line(Math.min(line, doc.lines));
  const start = [...text].slice(0, column - 1).join("").length;
  const length = /^("([^"\\]|\\.)*"?|[\w.+-]+|.)/u.exec(text.slice(start))?.[0].length ?? 0;
  return { from: from + start, to: from + start + length, severity, message };
}

export class Editor {
  readonly view: EditorView;

  constructor(label: string, text: string, complete: CompletionSource, onEdit: () => void) {
    this.view = new EditorView({
      doc: text,
      extensions: [
        basicSetup,
        json(),
        jsonLanguage.data.of({ autocomplete: complete }),
        // With no completion open, Tab leaves the editor. With a delay, a quick Tab would leave it too.
        keymap.of([{ key: "Tab", run: acceptCompletion }]),
        autocompletion({ interactionDelay: 0 }),
        lintGutter(),
        THEME,
        COMMENTS,
        syntaxHighlighting(COLOURS),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of(({ transactions }) => {
          if (transactions.some((one) => one.docChanged && !one.annotation(FOLLOWING))) onEdit();
        }),
      ],
    });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Replaces only the stretch that differs, so that the cursor and the scroll stay. */
  follow(given: string): void {
    const [old, text] = [this.text, given.replace(/\r\n?/g, "\n")];
    if (old === text) return;
    const most = Math.min(old.length, text.length);
    let [from, end] = [0, 0];
    while (from < most && old[from] === text[from]) from++;
    while (end < most - from && old.at(-1 - end) === text.at(-1 - end)) end++;
    const changes = { from, to: old.length - end, insert: text.slice(from, text.length - end) };
    this.view.dispatch({ changes, annotations: FOLLOWING.of(true) });
  }

  showCursor(): void {
    this.view.dispatch({ effects: EditorView.scrollIntoView(this.view.state.selection.main.head) });
  }

  mark(problems: readonly Problem[]): void {
    const { state } = this.view;
    const diagnostics = problems.map((problem) => diagnosticOf(state.doc, problem));
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }
}
