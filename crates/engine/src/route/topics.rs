//! The words that tell what a clause is about.

use super::cues::Cues;

/// Enough by itself, in a statement, to report a fault.
pub(super) const SYMPTOMS: Cues = Cues(
    "crash|segfault|panic|hang|freeze|deadlock|leak|fail|corrupt|flicker|glitch|misbehave~,
     bug|regression|exception|traceback|failure~, broken|broke|breaks|buggy|flaky|garbled|mangled,
     wrong|wrongly|incorrect|incorrectly|stuck|unresponsive|nan|oom|404s|500s|misaligned|busted,
     not|isnt|arent|doesnt|dont|wont|stopped|longer|never * work|load|open|start|boot|compile|respond~,
     does|do nothing, nothing happens, time~ out, race condition, infinite loop, off by, blow~ up,
     throw|raise~ a|an, get|give|return|see|show|hit|throw~ * error|500|502|503|504|404|403~,
     errors out,
     steps to reproduce, null pointer|deref, stack overflow, out of memory|bounds, is|are red|off,
     lỗi|hỏng, 报错|崩溃|バグ",
);

/// What a program is said to do, and hardly ever should.
pub(super) const MISDEEDS: Cues = Cues(
    "isnt|arent|not being|getting|showing|saving|sending|updating|rendering|firing|appearing|kicking,
     drops|skips|ignores|loses|repeats|duplicates|overwrites|truncates|swallows|eats|mangles|wipes,
     disappears|vanishes|overlaps|overflows|dies|spins|jumps|chokes|stalls|hammers|spams|clobbers,
     get|getting|seeing * a_quotation, user|customer|people~ cant|cannot, nobody can, no one can,
     twice, out of order|sync, goes away|blank,
     is|are missing|duplicated|ignored|truncated|stretched|squashed|unreadable|invisible|inverted,
     never ends|finishes|completes|stops|fires|returns|closes|arrives|shows|updates|gets,
     get|gets|got|getting killed|dropped|lost|cut|stuck|charged|logged|kicked|reset|skipped,
     doesnt|wont save|send|update|show|close|render|appear|fire|stop|kill|refresh|reset|scroll|clear,
     a race|deadlock|leak|typo, sql|command|shell injection, xss|csrf|ssrf",
);

/// What a person would rather have, when a fault is not in question.
pub(super) const NEEDS: Cues = Cues(
    "needs|need|has|have to handle|support|accept|take|allow|show|send|offer, going|gonna * need,
     product|customers|users|client|sales|support|management|people|everyone want|wants",
);

/// What follows a verb of behaviour, and seldom a plural noun.
pub(super) const AFTER_VERB: Cues = Cues(
    "a|an|the|its|their|all|every|each|my|our|up|out|off|to|at|before|after|when|as|straight|too,
     a_quotation|nothing|itself|only|with|on|you|us|me|back|anything|everything",
);

/// When or where a new behaviour is to happen.
pub(super) const OCCASIONS: Cues = Cues(
    "when|whenever|while|per|automatically|under|beside, next to, after|on|for each|every|a|an,
     every hour|day|night|week|minute|morning, by default",
);

/// What reports of a fault often say, and other statements sometimes.
pub(super) const ODDITIES: Cues = Cues(
    "isnt|arent|doesnt|wont|cant|cannot|unable|never|shouldnt, is|are|does not, no longer, anymore,
     twice|duplicate|duplicated|duplicates|double, missing|lost|disappears|disappear|vanishes|vanish,
     blank|empty|undefined|null|stale|negative, error|errors|timeout|denied|500|404|403|502,
     instead of, even though|when|if|after|on|with, should be|return|show|have, supposed to, used to, but,
     expected, actual, every time, whenever|randomly|sometimes|intermittently|always|keeps, still,
     after|since * upgrade|update|deploy|merge|refresh|migration~, early|late, cut off,
     overlapping|truncated|ignored|skipped|dropped|repeated|overwritten|swapped, logged|kicked out,
     says|gives, show|come~ up|out, too slow|many|early|late, forever,
     when|after, orphaned|invisible|behind|backwards|upside|unclickable|offscreen|mismatch,
     on safari|firefox|chrome|ios|android|windows|mobile,
     weird|strange|unexpected|unexpectedly|somethings",
);

/// Statements that only say where or what something is.
pub(super) const BACKGROUND: Cues = Cues(
    "is|are|lives|live in|at|under|a|an|called|named|defined|stored|written|optional, should, uses|use,
     test|check~ pass|cover, own|maintain|manage~ the",
);

/// What a failed program prints, found as plain text.
pub(super) const TRACE_MARKS: [&str; 12] = [
    "Traceback (most recent call last)",
    "panicked at",
    "Error: ",
    "Exception: ",
    "Exception in thread",
    "Exception at ",
    "error[E",
    "error TS",
    "panic: ",
    "Segmentation fault",
    "--- FAIL",
    "FAILED ",
];

/// Talk of how code reads, rather than of what it does.
pub(super) const SMELLS: Cues = Cues(
    "mess|messy|ugly|spaghetti|tangled|unreadable|convoluted|bloated|repetitive|clunky|unwieldy,
     readable|readability|cleaner|simpler|maintainable|idiomatic|testable|tidier|modular|clearer,
     easier|easy to read|follow|understand|maintain|test, smaller pieces|functions|files|modules,
     dead|duplicate|duplicated|legacy code|logic, duplication, copy paste|pasted, unused, tech debt,
     magic number|string~, god class|object, too long|big|nested|complex|complicated, hard to read|follow,
     same|identical|unchanged behavior|behaviour|output|functionality, needs * refactor|cleanup~,
     no|without|dont * behavior|behaviour|functional|functionality, behavior|behaviour * same|identical,
     all over the place, hand rolled, make it|them consistent, giant|huge|massive switch|function|file|class|if,
     same thing|flags|api|interface|signature|results, its|their own file|module|function|class|component|package|method|crate~",
);

/// What can be fixed with no change in behaviour, so that no test could fail for it.
pub(super) const BLEMISHES: Cues = Cues(
    "lint|linter|linting|clippy|eslint|ruff|flake8|pylint|mypy|pyright|rubocop|prettier|rustfmt \
     error|warning|issue|complaint|violation|failure~, lint|lints|linting|docstring|docstrings,
     compiler|deprecation warning~, code|import style|formatting|order,
     typo|typos|spelling|wording|grammar in * docstring|docstrings|comment|comments",
);

/// Parts of a program's text.
pub(super) const CODE: Cues = Cues(
    "function|method|class|module|component|helper|util|variable|constant|interface|struct|trait~,
     callback|promise|hook|loop|import|type|enum|logic|code|handler|controller|service|file|folder~,
     package|crate|layer|switch|conditional|comprehension|injection|singleton|wrapper|parser|fixture|abstraction|model~,
     async|typescript|ifs|dataclass|dataclasses|inheritance|global|globals|structure|nesting",
);

/// Work that is finished and can be judged.
pub(super) const CHANGES: Cues = Cues(
    "diff|pr|mr|patch|changeset~, pull|merge request~, my|these|the|staged|his|her|their * changes,
     this|my|last|latest|recent|the * commit|branch~, staged, my code|work|change|implementation|refactor,
     what * wrote|pushed|changed|did, this change|code|migration|implementation",
);

/// A wish for a judgement.
pub(super) const VERDICTS: Cues = Cues(
    "feedback|critique|nitpicks|nits|lgtm|comments|review|audit, once over, pair|set of eyes,
     second opinion, think of|about, wrong with, security hole|issue~,
     miss anything, would * flag|change, point out, ready|safe|good|ok|okay to merge|ship|land,
     before i|we merge|ship|push|open,
     anything|anythings * off|wrong|risky|missed|concerning|suspicious, missed anything,
     any|for * bug|problem|issue|mistake|concern|vulnerability|flaw|smell~, look~ ok|okay|right|good",
);

/// A wish for a review that needs no verb.
pub(super) const REVIEW_REQUESTS: Cues = Cues(
    "pair|set of eyes, once over, second opinion on, code|security|pr|peer review, a * review of|on,
     feedback|thoughts on my|this|these, ready for * review, as a * reviewer,
     give|giving * a read|review|look|skim",
);

/// Writing for an audience.
pub(super) const CONTENT: Cues = Cues(
    "blog|article|newsletter|announcement|tweet|tagline|slogan|headline|campaign|whitepaper|ad|post~,
     press release|kit, case study, copy|messaging|marketing|seo|social|promo|teaser|copywriting,
     launch email|plan|video|content|page|thread|material|asset~, twitter|x|linkedin|reddit thread,
     email|drip sequence|series|blast, content calendar|plan|strategy, gtm, product hunt,
     video|demo|podcast script, show hn, nội dung, bài viết, chiến dịch",
);

/// Signs that writing is meant for the public.
pub(super) const PUBLICITY: Cues = Cues(
    "announce|promote|launch~ the|our|on|next|it|this, announcing|promoting, product hunt, hacker news,
     mailing list, go to market, marketing|subscribers|audience|linkedin|twitter|instagram",
);

/// Parts of a product.
pub(super) const PRODUCT: Cues = Cues(
    "button|page|endpoint|flag|option|setting|toggle|shortcut|form|field|filter|command|api|screen~,
     dashboard|modal|menu|tab|widget|webhook|notification|feature|mode|route|editor|view|column~,
     function|component|model|table|system|integration|feed|scheduler|engine|module|handler|parser~,
     support|pagination|search|export|import|login|auth|authentication|signup|upload|publishing,
     user|admin|customer|visitor~, way|ability|able to, script|job|middleware|validation|tracking",
);

/// Those of them that are never a whole product.
pub(super) const PARTS: Cues =
    Cues("button|page|endpoint|flag|option|form|screen|modal|feature|function|component|module~");

/// A wish for a new ability that needs no verb.
pub(super) const FEATURE_REQUESTS: Cues = Cues(
    "should|must|to be able to, feature request, user story, acceptance criteria, tính năng,
     should|must * support|accept|allow|let|offer, no way to, would be nice|great|useful|handy",
);

/// Whole pieces of software.
pub(super) const PROJECTS: Cues = Cues(
    "project|repo|repository|monorepo|app|application|website|site|codebase|microservice|saas|game,
     library|package|crate|bot|extension|plugin|service|cli|tool|backend|workspace|mvp|prototype",
);

/// Those of them that are seldom a part of something else.
pub(super) const WHOLE_PROJECTS: Cues = Cues(
    "project|repo|repository|monorepo|app|application|website|site|microservice|saas|game|mvp|library,
     bot, chrome|browser|firefox|vscode extension, python|npm|go package",
);

pub(super) const NEWNESS: Cues = Cues("new|fresh|empty|blank|separate|standalone|side|starter");

/// Nothing exists yet.
pub(super) const BEGINNINGS: Cues = Cues(
    "from scratch|zero|nothing, ground up, greenfield, green field, blank slate, no code|repo yet,
     nothing exists|here yet, empty folder|directory|dir|repo, folder|directory|dir|repo is empty,
     new|own|fresh|separate repo|repository|codebase, brand new, first version, dự án mới, 新项目,
     skeleton|boilerplate|starter|scaffolding|foundations, pick the|a stack, idea for a|an,
     starting a|an|fresh",
);

/// Objects that make any verb a chore.
pub(super) const CHORES: Cues = Cues(
    "branch|commit|tag|stash|remote|worktree|pr|conflict|ticket~, pull request, git history|log,
     dev server, everything, gitignore|venv|virtualenv|node_modules, docker image|container~,
     a|an|github issue, the server|app|project|container",
);

/// Things to write that change no behaviour, so that no test could fail for them.
pub(super) const PAPERWORK: Cues = Cues(
    "test|doc|docstring|readme|changelog|license|note|summary|diagram|spec|plan|adr~,
     documentation|comments|coverage|jsdoc, a comment, type hint|annotation~, commit message",
);

/// Labels in front of a colon, as in "feat: dark mode".
pub(super) const FEATURE_LABELS: Cues = Cues("feat|feature|enhancement, new feature");
pub(super) const PROJECT_LABELS: Cues =
    Cues("new|fresh * project|app|repo|service|library|website");
