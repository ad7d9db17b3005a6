//! The words that give a clause its form.

use super::cues::Cues;

/// What may stand before a clause without changing it.
pub(super) const FILLERS: Cues = Cues(
    "next up, i think|believe|suspect|noticed|guess, looks|seems like, ok|okay|so|now|next|then|and|also|but|just|first|finally|quickly|actually|alright|hey|hi|hello,
     oh|hmm|ugh|lol|btw|well|yes|yeah|yep|no|nope|cool|great|maybe|kindly|urgent|todo|claude|codex",
);

/// What turns the words after it into a request.
pub(super) const REQUESTS: Cues = Cues(
    "please|pls|plz|lets|gotta, can|could|would|will you|u, can|could we, let us, go ahead, try to,
     help me|us, help me|us to, i|we need|want|have to, i|we need|want you to, id|wed like|love to,
     id|wed like|love you to, i|we would like to, i would like you to, we|you should|must, need to,
     time to, its time to, mind, do|would you mind, feel free to, i wanna, your task|job|goal is to, hãy, por favor, bitte",
);

/// What asks for a thing rather than for an action.
pub(super) const WISHES: Cues = Cues(
    "i|we need|want, need, id|wed like|love, i|we would like|love, can|could we|i have|get, i wish,
     it would be nice|great|good|useful|handy|cool|helpful, itd|would be nice|great|useful|handy,
     * want|wants|need|needs a|an|some, marketing|sales wants|needs, give me|us a|an|some|3|5|10|three|five,
     * asked|asking for, as a|an * i want|need, there should be, how about adding, we should have,
     want|wants to be able to, * want|wants to be able to",
);

pub(super) const QUESTIONS: Cues = Cues(
    "what|whats|why|how|hows|where|wheres|who|whos|whose|which|whether|wdyt|thoughts, any|anything,
     when is|are|was|did|do|does|will|should|would|can, is|are|was|does|did|isnt|arent,
     do|have|has|am|should|shall|would|will|can|could i|we|you|they|it|this|that|there|the|anyone,
     im|i * curious|wondering|wonder, curious|wondering, 为什么|怎么|如何|什么|吗, tại sao",
);

/// Talk about the conversation, the past or the speaker's own plans.
pub(super) const ASIDES: Cues = Cues(
    "dont|never|nevermind|not|without|thanks|thank|thx|sorry|nice|good|perfect|awesome, do not,
     need for, that|this|it was, i|we will|was|already|fixed|read|did|like|love|agree|mean|meant,
     ill|fixed|looks|sounds|more|same, no need|more, i dont think|know|care|understand|want|mind",
);

/// A fault that is over, or is none.
pub(super) const SETTLED: Cues = Cues(
    "is|are|was|were|been|got fixed|gone|resolved|solved, works|working|passes|passing|pass now,
     no more, looks|look|seems good|fine|great|right, not a bug|problem, is|are|thats expected|fine,
     on purpose, went away, fixed it, that worked|works|helped,
     doesnt|dont need|matter, i pasted|sent|gave|typed|said|picked * wrong,
     no|zero error|bug|failure|issue~",
);

/// What a short remark about the last turn starts with.
pub(super) const BACK_REFERENCES: Cues = Cues("this|that|thats|it|its|still|same|wrong|youre|you");

/// The person wants words, and no change.
pub(super) const HANDS_OFF: Cues = Cues(
    "dont|not fix|change|edit|touch|modify|implement|write|do anything|it|yet|code, no code changes,
     just|only explain|curious|asking|wondering|thinking, fyi, for later|context|reference,
     ignore it|that|them|those, leave it, ill|will * fix|handle|deal|look",
);

/// A verb that shows the words before it to be its subject, as in "build fails".
pub(super) const PREDICATES: Cues = Cues(
    "is|are|was|were|has|does|isnt|arent|doesnt|didnt|dont|wont|cant|cannot|should|seems|still,
     fails|failed|crashes|crashed|hangs|broke|breaks|throws|returns|shows|gets|keeps|takes|stopped,
     drops|never|gives|times|freezes|looks|went|goes|works|worked|passed|passes|ignores|loses",
);

/// What ends the noun that follows a verb.
pub(super) const AFTER_OBJECT: Cues = Cues(
    "for|about|on|to|that|which|who|what|whats|when|whenever|where|why|how|whether|if|so|with|in,
     into|of|from|by|using|called|named|because|before|after|sure|as|at,
     announcing|celebrating|explaining|comparing|targeting|introducing|describing|showing|covering",
);

pub(super) const DETERMINERS: Cues =
    Cues("a|an|the|this|that|these|those|my|our|all|some|it|me|us|them|any|every|each");

/// Subjects that are not the software.
pub(super) const PEOPLE: Cues = Cues("i|im|ive|id|we|weve|you|youre|he|she|my|it|its|that|thats");

/// What may start a second order in the same sentence.
pub(super) const JOINERS: Cues = Cues("and|then|please|pls|but");

/// Words whose misspellings are put right.
pub(super) const OFTEN_MISTYPED: Cues = Cues(
    "fix, add, review, create, build, write, debug, broken, crashes, refactor, implement, simplify,
     scaffold, bootstrap, restructure, reorganize, extract, newsletter, exception, regression,
     explain, please, what",
);

/// What an order's leading verb asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verb {
    Repair,
    /// Changes the shape of code, and nothing else.
    Tidy,
    /// Tidies if its object is code.
    Move,
    Review,
    /// Reviews or debugs, by what it looks at.
    Look,
    /// Makes software, unless its object says otherwise.
    Build,
    /// Makes whatever its object is.
    Make,
    Found,
    Promote,
    /// Gives the product a new ability.
    Enable,
    /// Says what the product should do.
    Behave,
    Adjust,
    Tell,
    Chore,
}

/// The longest match wins, then the first.
pub(super) const VERBS: [(Verb, Cues); 14] = [
    (
        Verb::Repair,
        Cues(
            "fix|bugfix|hotfix|debug|repair|patch|resolve|solve|troubleshoot|diagnose|correct|unbreak,
             track|hunt|chase * down, sort it|this|that out, sort out, root cause, make it stop,
             squash|kill|find * bug~, get|make * pass|passing|green,
             get|make * test~ pass|passing|green, get to the bottom, get|make * work|working again,
             sửa, 修复|修正|修好, arregla|corrige|corrija|répare|behebe|исправь|почини",
        ),
    ),
    (
        Verb::Tidy,
        Cues(
            "refactor|cleanup|tidy|simplify|restructure|reorganize|reorganise|untangle|decouple|dedupe,
             deduplicate|consolidate|modernize|modernise|modularize|decompose|inline|encapsulate|dry,
             streamline|declutter|unify, clean|break * up, factor * out, tái cấu trúc, 重构|リファクタ,
             refactoriza|refatore",
        ),
    ),
    (
        Verb::Move,
        Cues(
            "move|rename|extract|split|convert|turn|replace|rewrite|migrate|port|remove|delete|drop,
             flatten|collapse|combine|separate|isolate|swap|hoist|lift|reduce|eliminate|rework|group,
             organize|organise|abstract|centralize|standardize|break|strip|prune|wrap, get rid of,
             get|take * out of,
             switch * over, switch these|all|from, pull * out|into, merge * into one|a, merge the|these|those two|three|duplicate",
        ),
    ),
    (
        Verb::Review,
        Cues(
            "review|audit|critique|vet|proofread|scrutinize|nitpick|roast, code|peer review, go over,
             look|looking|read * over, reviewing, sanity check, poke holes, tear * apart, duyệt code, kiểm tra code,
             审查|评审|レビュー, revisa",
        ),
    ),
    (
        Verb::Look,
        Cues(
            "look|check|inspect|examine|investigate|read|skim|scan|assess|evaluate|verify|see|eyeball,
             take|have a * look|pass|read, go through, double check, figure|find|work out, dig into,
             do a|an, give the|this|my|it, flag|spot",
        ),
    ),
    (
        Verb::Found,
        Cues("scaffold|bootstrap|initialize|initialise|init, spin|stand up, kick off, khởi tạo"),
    ),
    (
        Verb::Build,
        Cues(
            "add|implement|build|create|develop|introduce, code up, tạo|thêm, xây dựng,
             添加|实现|新增|追加|実装, añade|agrega|implementa|ajoute|adicione|implementiere|добавь",
        ),
    ),
    (
        Verb::Make,
        Cues(
            "make|write|draft|prepare|prep|generate|compose|craft|produce|design|plan|outline|setup,
             start|begin|launch|brainstorm, set|whip up, put together, come up with, viết",
        ),
    ),
    (Verb::Promote, Cues("announce|market|promote|publicize|advertise|tweet|pitch, blog about")),
    (
        Verb::Enable,
        Cues(
            "support|allow|let|enable|integrate|expose|teach|extend|offer|provide, hook|wire * up|in|to|into,
             give user|admin|customer|people|them~, make it possible, rate limit",
        ),
    ),
    (
        Verb::Behave,
        Cues(
            "show|display|send|cache|store|persist|save|log|validate|paginate|sort|filter|limit|notify,
             track|encrypt|export|import|hide|redirect|require|schedule|accept|remember|highlight,
             throttle|translate|localize|sync|email|warn|record|render|return|upload|automate|put,
             auto|include|compress|stream|restrict|emit|connect|embed|block|reject|expire",
        ),
    ),
    (
        Verb::Adjust,
        Cues(
            "change|update|improve|handle|adjust|tweak|edit|modify|optimize|optimise|prevent|ensure,
             document|address|increase|set|upgrade|finish|use, speed up, make sure, stop|keep * from,
             take care, deal with",
        ),
    ),
    (
        Verb::Tell,
        Cues(
            "explain|describe|summarize|summarise|list|tell|compare|find|search|grep|print|count|teach,
             understand|know|learn|think|discuss|talk|remind|clarify|recap|suggest|recommend|estimate,
             locate|define|imagine|suppose, walk|show|teach|send|let me|us, give me|us, look up|for,
             giải thích, 解释",
        ),
    ),
    (
        Verb::Chore,
        Cues(
            "commit|push|pull|rebase|merge|stash|squash|checkout|switch|tag|amend|revert|reset|fetch,
             clone|stage|unstage|git|undo|redo|run|rerun|restart|install|bump|deploy|release|publish,
             ship|open|close|stop|kill|continue|proceed|go|try|retry|keep|wait|skip|format|lint|do,
             cancel|abort|resume|apply|approve|cherry|discard|restore|chainward, check out, roll back",
        ),
    ),
];
