//! What the words beside a version in a guide's heading stand for. All are in lower case.

/// They name nothing.
const FILLER: &str = "\
    a above an and api backward backwards bc between breaking breaks change changes earlier \
    for guide guides higher how in incompatible instructions later major migrate migrating \
    migration migrations minor new newer notes of or porting release releases s series the \
    unreleased up update updating upgrade upgrades upgrading v ver version versions welcome \
    what whats";

/// What products run on and follow. Their numbers are not the product's, unless they are it.
const PLATFORMS: &str = "\
    android angular babel debian django dotnet es eslint go gradle http ios java jdk js kotlin \
    kubernetes laravel macos mysql net node nodejs oauth openapi openssl pep php postgres \
    postgresql python rails react redis rfc ruby rust sqlite swift symfony terraform tls \
    typescript ubuntu vite vue webpack windows xcode";

pub fn is_filler(word: &str) -> bool {
    FILLER.split(' ').any(|filler| filler == word)
}

/// `node` and `node.js`.
pub fn is_platform(word: &str) -> bool {
    let first = parts(word).next().unwrap_or_default();
    PLATFORMS.split(' ').any(|platform| platform == first)
}

/// Whether a word is one of the product's names, or a part of one.
pub fn is_in_name(word: &str, own_names: &[String]) -> bool {
    own_names.iter().any(|name| {
        let is_start = parts(word).next() == Some(name);
        is_start || is_spelling_of(word, name) || parts(name).any(|part| part == word)
    })
}

/// As [`is_in_name`], but "React 19" is no version of `react-kiln`.
pub fn names_product(word: &str, own_names: &[String]) -> bool {
    if !is_platform(word) {
        return is_in_name(word, own_names);
    }
    own_names.iter().any(|name| {
        let name = name.trim_end_matches("js").trim_end_matches(['.', '-']);
        let word = word.trim_end_matches("js").trim_end_matches('.');
        is_spelling_of(word, name) || name.ends_with(&format!(" on {word}"))
    })
}

fn is_spelling_of(word: &str, name: &str) -> bool {
    let letters = |text| parts(text).flat_map(str::chars);
    letters(word).eq(letters(name))
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric())
}
