//! Reads what each module of a crate defines, imports and mentions.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemImpl, ItemMod, ItemUse, Type, UseTree, Visibility};

/// By their paths from the crate's root.
pub type Modules = BTreeMap<Vec<String>, Module>;

#[derive(Default)]
pub struct Module {
    pub file: String,
    pub items: BTreeSet<String>,
    /// Each name that a `use` brings in, and its path.
    pub imports: BTreeMap<String, Vec<String>>,
    pub globs: Vec<Vec<String>>,
    pub mentions: Vec<Mention>,
}

pub struct Mention {
    pub path: Vec<String>,
    pub line: usize,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Import,
    /// A `pub use`.
    Export,
    /// The type of an `impl`.
    Implemented,
    /// In the declaration of a `#[signal]`.
    Signal,
    Other,
}

pub fn scan(texts: &BTreeMap<String, String>) -> Result<Modules> {
    let mut modules = Modules::new();
    for (file, text) in texts {
        let syntax = syn::parse_file(text).with_context(|| format!("cannot parse {file}"))?;
        let names = file.trim_end_matches(".rs").split('/');
        let at = names.filter(|name| !["lib", "mod"].contains(name));
        let mut scanner = Scanner {
            modules: &mut modules,
            at: at.map(str::to_owned).collect(),
            file,
        };
        scanner.read(&syntax.items);
    }
    Ok(modules)
}

struct Scanner<'a> {
    modules: &'a mut Modules,
    at: Vec<String>,
    file: &'a str,
}

impl Scanner<'_> {
    fn module(&mut self) -> &mut Module {
        self.modules.entry(self.at.clone()).or_default()
    }

    fn read(&mut self, items: &[Item]) {
        self.module().file = self.file.to_owned();
        for item in items {
            if let Some(name) = name_of(item).map(Ident::to_string) {
                if matches!(item, Item::Macro(it) if has(&it.attrs, "macro_export")) {
                    let path = [self.at.as_slice(), std::slice::from_ref(&name)].concat();
                    let root = self.modules.entry(Vec::new()).or_default();
                    root.imports.insert(name.clone(), path);
                }
                self.module().items.insert(name);
            }
            self.visit_item(item);
        }
    }

    fn mention(&mut self, names: &[&Ident], kind: Kind) -> Vec<String> {
        let path: Vec<String> = names.iter().map(ToString::to_string).collect();
        self.module().mentions.push(Mention {
            path: path.clone(),
            line: names.last().map_or(0, |name| name.span().start().line),
            kind,
        });
        path
    }

    fn read_use(&mut self, prefix: &[&Ident], tree: &UseTree, kind: Kind) {
        let (name, alias) = match tree {
            UseTree::Path(it) => {
                return self.read_use(&[prefix, &[&it.ident]].concat(), &it.tree, kind);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.read_use(prefix, tree, kind);
                }
                return;
            }
            UseTree::Glob(_) => {
                let path = self.mention(prefix, kind);
                return self.module().globs.push(path);
            }
            UseTree::Name(it) if it.ident == "self" => (&it.ident, prefix.last().copied()),
            UseTree::Name(it) => (&it.ident, None),
            UseTree::Rename(it) => (&it.ident, Some(&it.rename)),
        };
        let path = self.mention(&[prefix, &[name]].concat(), kind);
        let alias = alias.unwrap_or(name).to_string();
        self.module().imports.insert(alias, path);
    }

    /// A macro's tokens have no syntax yet, so every run of `a::b::c` in them counts as a path.
    fn read_tokens(&mut self, prefix: &[&Ident], stream: TokenStream, outer: Kind) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let mut rest = tokens.as_slice();
        let mut kind = outer;
        let mut path = prefix.to_vec();
        while let [token, after @ ..] = rest {
            rest = after;
            match token {
                TokenTree::Ident(name) => {
                    path.push(name);
                    if let [first, second, next, ..] = rest
                        && is(first, ':')
                        && is(second, ':')
                        && !matches!(next, TokenTree::Punct(_))
                    {
                        rest = &rest[2..];
                        continue;
                    }
                    self.mention(&path, kind);
                }
                TokenTree::Group(group) if group.delimiter() == Delimiter::Bracket => {
                    if group.stream().to_string() == "signal" {
                        kind = Kind::Signal;
                    }
                    self.read_tokens(&[], group.stream(), kind);
                }
                TokenTree::Group(group) => self.read_tokens(&path, group.stream(), kind),
                _ if is(token, ';') => kind = outer,
                _ => {}
            }
            path.truncate(prefix.len());
        }
    }
}

impl<'ast> Visit<'ast> for Scanner<'_> {
    fn visit_item_mod(&mut self, module: &'ast ItemMod) {
        if let Some((_, items)) = &module.content
            && !module.attrs.iter().any(is_cfg_test)
        {
            self.at.push(module.ident.to_string());
            self.read(items);
            self.at.pop();
        }
    }

    fn visit_item_use(&mut self, item: &'ast ItemUse) {
        let kind = match item.vis {
            Visibility::Inherited => Kind::Import,
            _ => Kind::Export,
        };
        self.read_use(&[], &item.tree, kind);
    }

    fn visit_item_impl(&mut self, item: &'ast ItemImpl) {
        if let Type::Path(implemented) = &*item.self_ty {
            self.mention(&names_in(&implemented.path), Kind::Implemented);
        }
        visit::visit_item_impl(self, item);
    }

    fn visit_path(&mut self, path: &'ast syn::Path) {
        self.mention(&names_in(path), Kind::Other);
        visit::visit_path(self, path);
    }

    fn visit_token_stream(&mut self, tokens: &'ast TokenStream) {
        self.read_tokens(&[], tokens.clone(), Kind::Other);
    }

    /// `pub(in path)` uses nothing.
    fn visit_visibility(&mut self, _: &'ast Visibility) {}
}

fn name_of(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(it) => Some(&it.ident),
        Item::Enum(it) => Some(&it.ident),
        Item::Fn(it) => Some(&it.sig.ident),
        Item::Macro(it) => it.ident.as_ref(),
        Item::Static(it) => Some(&it.ident),
        Item::Struct(it) => Some(&it.ident),
        Item::Trait(it) => Some(&it.ident),
        Item::Type(it) => Some(&it.ident),
        Item::Union(it) => Some(&it.ident),
        _ => None,
    }
}

fn names_in(path: &syn::Path) -> Vec<&Ident> {
    path.segments.iter().map(|part| &part.ident).collect()
}

fn is(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

fn has(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|it| it.path().is_ident(name))
}

fn is_cfg_test(attribute: &Attribute) -> bool {
    attribute.path().is_ident("cfg") && attribute.parse_args().is_ok_and(|it: Ident| it == "test")
}
