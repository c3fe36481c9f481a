//! Spells names for 2D or 3D.
//!
//! Godot's attributes take a class's name and base as bare words, which no alias or type parameter can stand for. In an
//! item under one of these attributes, a word that ends in `ND` ends in `2D` or `3D` instead, and `#[cfg(in_2d)]` and
//! `#[cfg(in_3d)]` keep a field or a method to one dimension.

use proc_macro::{Group, Ident, TokenStream, TokenTree};

#[proc_macro_attribute]
pub fn in_2d(_arguments: TokenStream, item: TokenStream) -> TokenStream {
    spell(item, "2D")
}

#[proc_macro_attribute]
pub fn in_3d(_arguments: TokenStream, item: TokenStream) -> TokenStream {
    spell(item, "3D")
}

fn spell(tokens: TokenStream, dimension: &str) -> TokenStream {
    let spell_token = |token| match token {
        TokenTree::Group(group) => {
            let mut spelt = Group::new(group.delimiter(), spell(group.stream(), dimension));
            spelt.set_span(group.span());
            spelt.into()
        }
        TokenTree::Ident(word) => spell_word(word, dimension).into(),
        other => other,
    };
    tokens.into_iter().map(spell_token).collect()
}

fn spell_word(word: Ident, dimension: &str) -> Ident {
    let text = word.to_string();
    let is_class = |stem: &&str| stem.ends_with(char::is_lowercase);
    let spelt = match (&text[..], text.strip_suffix("ND").filter(is_class)) {
        ("in_2d", _) => (dimension == "2D").to_string(),
        ("in_3d", _) => (dimension == "3D").to_string(),
        (_, Some(stem)) => format!("{stem}{dimension}"),
        _ => return word,
    };
    Ident::new(&spelt, word.span())
}
