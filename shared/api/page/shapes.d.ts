// The answers of the API and the page's own shapes, for the type checker. openapi.json describes each field.

interface Evidence { id: string; source?: string; created_at: string; url?: string; text?: string }

interface Entry {
  id: string; title: string; entity: string; phrase: string; type: string; type_probability: number;
  score: number; confidence: number; status: string; posts: number; authors: number; unknown_authors?: number;
  lang: string; starts?: string; until?: string; previous_date?: string; time?: string; offset?: string; place?: string;
  related: string[]; aliases?: string[]; matched?: string[]; evidence: Evidence[]; revision?: number; edited?: boolean;
  /** The day on which it is listed. */
  date: string;
}

interface Detail extends Entry {
  phrases: { phrase: string; posts: number }[];
  mentions: { date: string; posts: number }[];
  reasons?: { text: string; weight: number }[];
}

interface Change { kind: string; at: string; entry: Entry; before?: Entry; cursor: string }

interface Correction { at: string; entry: Entry; edit: Record<string, string | boolean> }

interface EventType { label: string; share: number; phrases: string[]; entities: string[] }

interface Status {
  posts_counted: number; posts_skipped: number; newest_post?: string; anchor?: string; last_fold?: string; backlog: number;
  first_day?: string; last_day?: string; can_tag?: boolean; can_add?: boolean; can_edit?: boolean; sample?: boolean;
}

interface Span { text: string; start: number; end: number; date?: string; time?: string; offset?: string; status?: string }

interface Tagged {
  text: string; lang: string; tokens: Span[]; entities: Span[]; events: Span[]; dates: Span[]; places: Span[];
  counted?: { entities: string[]; dates: string[] };
}

type Params = Record<string, string | number | boolean>;

type Child = import("preact").ComponentChildren;

/** Where the reader is: all that the address holds. An empty string is a part left out. */
interface Place {
  view: string; date: string; range: string; type: string; lang: string; q: string; unsure: string; since: string; entry: string;
}

/** A query for entries. Its range may be longer than the API takes at once. */
type Query = Params & { from: string; to: string };

/** What a view draws. */
interface View {
  heading: string;
  /** Undefined while it loads. */
  body: Child;
  /** The dates that the arrows lead to. */
  steps?: [string, string];
  /** The query for exactly the entries on screen. */
  query?: Query;
  filtered?: boolean;
}
