//! Small grammars for what upgrade notes quote most: commands, YAML and HCL. They read each line on
//! its own, so a prompt, a `<placeholder>` or a stray quote colours nothing after it, and they are
//! quicker than the full ones. A block with text that spans lines is left to those.

use std::sync::LazyLock;

use syntect::parsing::syntax_definition::{Context, MatchOperation, MatchPattern, Pattern};
use syntect::parsing::{Scope, SyntaxDefinition, SyntaxSet, SyntaxSetBuilder};

use crate::text::pattern;

/// Each scope with a pattern, whose first group gets it.
type Rules = &'static [(&'static str, &'static str)];

const COMMENT: (&str, &str) = ("comment", r"(#(?<!\S#).*)");
const QUOTED: (&str, &str) = ("string", r#"("(?:[^"\\\n]|\\.)*"|'(?<!\w')[^'\n]*')"#);

const SHELL: Rules = &[
    COMMENT,
    QUOTED,
    ("variable", r"(\$(?:\{[^}\n]*\}|\w+))"),
    ("variable.function", r"\A(?:\$ )?([a-z./][\w./-]*)(?=\s)"),
    ("variable.function", r"[|&;] +([a-z./][\w./-]*)(?=\s)"),
    ("variable.parameter", r"(-(?<!\S-)-?[A-Za-z][\w-]*)"),
];

const YAML: Rules = &[
    ("entity.name.tag", r"\A *(?:- +)*(\w[\w./ -]*)(?=:\s)"),
    COMMENT,
    QUOTED,
    ("constant", r"[:-] +(true|false|null|-?[0-9.]+)(?= *$| +#)"),
    ("string", r#"[:-] +([^\s#"'\[{](?:\S| +(?=[^\s#]))*)"#),
];

const HCL: Rules = &[
    ("variable", r"\A *([\w-]+) *(?==[^=])"),
    ("keyword", r#"\A *([a-z_]+)(?= +["{])"#),
    ("comment", r"(#.*|//.*)"),
    QUOTED,
    ("constant", r"= *(true|false|null|-?[0-9.]+)\b"),
];

static GRAMMARS: LazyLock<SyntaxSet> = LazyLock::new(|| {
    let mut builder = SyntaxSetBuilder::new();
    [("bash", SHELL), ("yaml", YAML), ("tf", HCL)]
        .into_iter()
        .for_each(|(name, rules)| builder.add(grammar(name, rules)));
    builder.build()
});

/// The set that has the language, if its small grammar can read this code.
pub fn grammars_for(language: &str, code: &str) -> Option<&'static SyntaxSet> {
    let fits = match language {
        "bash" => !code.contains("<<"),
        "tf" => !code.contains("<<") && !code.contains("/*"),
        "yaml" => !pattern!(r"(?m) [|>][0-9+-]* *(?:#.*)?$").is_match(code),
        _ => false,
    };
    fits.then(|| &*GRAMMARS)
}

fn grammar(name: &str, rules: Rules) -> SyntaxDefinition {
    let patterns = rules.iter().map(|&(scope, regex)| {
        let captures = vec![(1, Scope::new(scope).into_iter().collect())];
        Pattern::Match(MatchPattern::new(
            false,
            regex.into(),
            Vec::new(),
            Some(captures),
            MatchOperation::None,
            None,
        ))
    });
    let context = Context {
        patterns: patterns.collect(),
        ..Context::new(false)
    };
    SyntaxDefinition {
        name: name.to_owned(),
        file_extensions: Vec::new(),
        scope: Scope::default(),
        first_line_match: None,
        hidden: false,
        variables: Default::default(),
        // syntect starts in the context of this name.
        contexts: [("__start".to_owned(), context)].into(),
    }
}
