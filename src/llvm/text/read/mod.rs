//! Reads a module from text: the top level with its variables and aliases here, each other part in a file of its own.

mod attribute;
mod constant;
mod debug;
mod function;
mod instruction;
mod metadata;
mod tokens;
mod types;

use crate::error::{Error, Place, Result};
use crate::growth::Budget;
use crate::llvm::build::{is_debug_intrinsic, no_equivalent};
use crate::llvm::debug::Detail;
use crate::llvm::text::lexer::{Kind, Lexer, Token};
use crate::llvm::*;
use attribute::{Groups, Owner};
use foldhash::HashMap;
use function::Locals;
use metadata::{Attached, Nodes};
use tokens::{Mention, Symbol};

/// The words that can start something at the top level.
const ENTITY_KEYWORDS: [&str; 8] =
    ["define", "declare", "attributes", "target", "source_filename", "module", "uselistorder", "uselistorder_bb"];

/// About the length of a line of optimised code.
const BYTES_PER_INSTRUCTION: usize = 64;

/// Reads text IR. The module is not checked yet.
pub(in crate::llvm) fn read(input: &[u8], budget: Budget, detail: Detail) -> Result<Module<'_>> {
    let text = str::from_utf8(input).map_err(|error| {
        Error::malformed("the input is neither LLVM bitcode nor text in UTF-8")
            .with_help("give LLVM IR, as bitcode or as text that is saved as UTF-8")
            .at(|| Place::in_text(input, error.valid_up_to(), 1))
    })?;
    let mut parser = Parser::new(text, budget, detail);
    // Memory that is reserved and not used costs nothing.
    parser.module.instructions.reserve(text.len() / BYTES_PER_INSTRUCTION);
    while parser.token.kind != Kind::End {
        parser.entity()?;
    }
    parser.finish()
}

struct Parser<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    /// The next token.
    token: Token<'a>,
    depth: usize,
    budget: Budget,
    detail: Detail,
    /// Whether an error would be passed over, and so needs no place.
    is_trying: bool,
    module: Module<'a>,
    types: HashMap<Symbol, Mention<TypeId>>,
    /// The types that [`Parser::familiar_type`] has read, by their text.
    type_spellings: HashMap<&'a [u8], TypeId>,
    globals: HashMap<Symbol, Mention<GlobalId>>,
    groups: Groups,
    /// Empty, with room for the set that is read next.
    attributes: Vec<Attribute>,
    nodes: Nodes,
    locals: Locals,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, budget: Budget, detail: Detail) -> Self {
        let mut lexer = Lexer::new(text);
        Parser {
            text,
            token: lexer.next_token(),
            lexer,
            depth: 0,
            budget,
            detail,
            is_trying: false,
            module: Module { text: Some(text.as_bytes()), ..Module::new() },
            types: HashMap::default(),
            type_spellings: HashMap::default(),
            globals: HashMap::default(),
            groups: Groups::default(),
            attributes: Vec::new(),
            nodes: Nodes::new(),
            locals: Locals::default(),
        }
    }

    fn entity(&mut self) -> Result<()> {
        let token = self.token;
        let is_known = match token.kind {
            Kind::Word => ENTITY_KEYWORDS.contains(&token.text),
            kind => {
                matches!(kind, Kind::Local | Kind::Global | Kind::Metadata | Kind::Comdat | Kind::Punctuation(b'^'))
            }
        };
        if !is_known {
            return Err(self.expected("a definition or declaration of LLVM IR"));
        }
        self.advance();
        match (token.kind, token.text) {
            (Kind::Local, _) => self.type_definition(token)?,
            (Kind::Global, _) => self.variable_or_alias(token)?,
            (Kind::Metadata, _) => self.metadata_definition(token)?,
            (Kind::Comdat, _) => {
                self.expect(b'=')?;
                self.expect_word("comdat")?;
                self.expect_kind(Kind::Word, "a kind of comdat")?;
            }
            (Kind::Punctuation(_), _) => self.summary_entry()?,
            (_, "define" | "declare") => self.function(token.text == "define")?,
            (_, "attributes") => self.attribute_group()?,
            (_, "target") => self.target()?,
            (_, "source_filename") => {
                self.expect(b'=')?;
                let name = self.expect_kind(Kind::String, "a string")?;
                self.module.source_filename = self.lossy_name(name);
            }
            (_, "module") => {
                self.expect_word("asm")?;
                let line = self.string()?;
                let text = format!("{}{}\n", &self.module[self.module.assembly], &self.module[line]);
                self.budget.spend(text.len()).map_err(|error| self.at(token, error))?;
                self.module.assembly = self.module.names.intern(&text);
            }
            _ => self.skip_use_list_order()?,
        }
        Ok(())
    }

    fn target(&mut self) -> Result<()> {
        let is_triple = self.eat_word("triple");
        if !is_triple {
            self.expect_word("datalayout")?;
        }
        self.expect(b'=')?;
        let token = self.token;
        let value = self.string()?;
        if is_triple {
            self.module.triple = value;
        } else {
            self.module.set_data_layout(value).map_err(|error| self.at(token, error))?;
        }
        Ok(())
    }

    /// `^7 = kind: …`, which serves link-time optimisation only.
    fn summary_entry(&mut self) -> Result<()> {
        self.integer::<u32>()?;
        self.expect(b'=')?;
        self.expect_kind(Kind::Label, "the kind of a summary entry")?;
        if self.is_at(b'(') { self.skip_parentheses(|_| {}) } else { self.integer::<u64>().map(drop) }
    }

    /// What follows `uselistorder`, which ends with indices in braces.
    fn skip_use_list_order(&mut self) -> Result<()> {
        while !(self.eat(b',') && self.eat(b'{') && self.word().parse::<u32>().is_ok()) {
            if matches!(self.advance().kind, Kind::End | Kind::Punctuation(0x80..)) {
                return Err(self.expected("the indices of a use-list order"));
            }
        }
        self.list(b'}', Self::integer::<u32>).map(drop)
    }

    /// The linkage, if it is spelt out, and the visibility.
    fn linkage(&mut self) -> (Option<Linkage>, Visibility) {
        let linkage = self.eat_keyword(Linkage::from_keyword);
        let _ = self.eat_word("dso_local") || self.eat_word("dso_preemptable");
        let visibility = self.eat_keyword(Visibility::from_keyword).unwrap_or(Visibility::Default);
        let _ = self.eat_word("dllimport") || self.eat_word("dllexport");
        (linkage, visibility)
    }

    fn unnamed_address(&mut self) -> UnnamedAddress {
        self.eat_keyword(UnnamedAddress::from_keyword).unwrap_or(UnnamedAddress::No)
    }

    /// Marks the global of `token` as defined, with this type. Earlier uses must agree.
    fn define_global(&mut self, token: Token<'a>, pointer_type: TypeId) -> Result<GlobalId> {
        let id = self.mention_global(token, pointer_type);
        let symbol = self.symbol(token);
        if self.globals.get_mut(&symbol).and_then(|mention| mention.undefined.take()).is_none() {
            return Err(self.defined_twice(token));
        }
        if self.module[id].pointer_type != pointer_type {
            return Err(self.at(token, self.module.type_mismatch(pointer_type, self.module[id].pointer_type)));
        }
        self.module[id].offset = token.start;
        self.module.order.push(id);
        Ok(id)
    }

    fn variable_or_alias(&mut self, token: Token<'a>) -> Result<()> {
        self.expect(b'=')?;
        let (linkage, visibility) = self.linkage();
        let thread_local = self.eat_word("thread_local");
        if thread_local && self.is_at(b'(') {
            self.skip_parentheses(|_| {})?;
        }
        let unnamed_address = self.unnamed_address();
        let address_space = self.address_space()?.unwrap_or(0);
        let externally_initialized = self.eat_word("externally_initialized");
        let (id, value_type, kind) = match self.word() {
            keyword @ ("global" | "constant") => {
                self.advance();
                let pointer_type = self.module.pointer_type(address_space);
                let id = self.define_global(token, pointer_type)?;
                let ty = self.ty()?;
                let is_definition = !matches!(linkage, Some(Linkage::External | Linkage::ExternWeak));
                let initializer = is_definition.then(|| self.constant(ty)).transpose()?;
                let constant = keyword == "constant";
                let attributes = List::EMPTY;
                let variable = Variable { initializer, constant, externally_initialized, thread_local, attributes };
                (id, ty, GlobalKind::Variable(variable))
            }
            "alias" => {
                self.advance();
                let ty = self.ty()?;
                self.expect(b',')?;
                let target = self.alias_target()?;
                (self.define_global(token, self.module.type_of(target))?, ty, GlobalKind::Alias(target))
            }
            "ifunc" => return Err(self.at(self.token, no_equivalent("`ifunc`"))),
            _ => return Err(self.expected("`global`, `constant` or `alias`")),
        };
        let linkage = linkage.unwrap_or(Linkage::External);
        self.module[id] = Global { value_type, linkage, visibility, unnamed_address, kind, ..self.module[id] };
        let mut attached = Attached::default();
        while self.eat(b',') {
            if self.token.kind == Kind::Metadata {
                self.attachment(&mut attached)?;
                let description = attached.debug.take().filter(|_| self.detail == Detail::Full);
                self.module.debug.variables.extend(description.map(|node| (id, node)));
            } else if !self.global_property(id)? {
                return Err(self.expected("a property of a variable"));
            }
        }
        self.module[id].attachments = self.module.attachment_lists.add(&attached.attachments);
        let attributes = self.attributes_with_groups(Some(Owner::Global(id)))?;
        if let GlobalKind::Variable(variable) = &mut self.module[id].kind {
            variable.attributes = attributes;
        }
        Ok(())
    }

    /// A constant expression stands here without its type.
    fn alias_target(&mut self) -> Result<Value> {
        if !matches!(self.word(), "bitcast" | "getelementptr" | "addrspacecast" | "inttoptr") {
            return self.typed_constant();
        }
        let token = self.advance();
        self.expression(token, TypeId::VOID)
    }

    /// Reads a section, comdat, alignment or the like, if one comes next.
    fn global_property(&mut self, id: GlobalId) -> Result<bool> {
        if self.eat_word("section") {
            self.module[id].section = self.string()?;
        } else if self.eat_word("align") {
            self.module[id].align = self.alignment()?;
        } else if self.eat_word("comdat") {
            self.module[id].comdat = self.module[id].name;
            if self.is_at(b'(') {
                let token = self.in_parentheses(|parser| parser.expect_kind(Kind::Comdat, "the name of a comdat"))?;
                self.module[id].comdat = self.name(token);
            }
        } else if ["partition", "code_model", "gc"].iter().any(|word| self.eat_word(word)) {
            self.string()?;
        } else if self.eat_word("prefalign") {
            self.skip_parentheses(|_| {})?;
        } else if self.word().contains("sanitize_") {
            self.advance();
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn finish(mut self) -> Result<Module<'a>> {
        self.refuse_undefined(self.types.values().map(|mention| mention.undefined))?;
        self.declare_intrinsics();
        self.refuse_undefined(self.globals.values().map(|mention| mention.undefined))?;
        self.apply_groups()?;
        self.finish_metadata()?;
        // The order that bitcode has.
        let globals = &self.module.globals;
        self.module.order.sort_by_key(|id| match globals[id.index()].kind {
            GlobalKind::Variable(_) => 0,
            GlobalKind::Function(_) => 1,
            GlobalKind::Alias(_) => 2,
        });
        Ok(self.module)
    }

    /// An intrinsic may be called without a declaration. Its first call has left its type.
    fn declare_intrinsics(&mut self) {
        let module = &mut self.module;
        let mut missing: Vec<_> = self.globals.values_mut().filter(|mention| mention.undefined.is_some()).collect();
        missing.sort_unstable_by_key(|mention| mention.handle);
        for mention in missing {
            let id = mention.handle;
            let global = module[id];
            if module.is_reserved(global.name) && global.value_type != TypeId::VOID {
                let function = Function { arguments: module.add_arguments(global.value_type), ..Function::default() };
                let offset = mention.undefined.take().map_or(0, |(start, _)| start);
                let pointer_type = module.pointer_type(module.layout_rules.program_space);
                module[id] = Global { kind: GlobalKind::Function(function), pointer_type, offset, ..global };
                if !is_debug_intrinsic(&module[global.name]) {
                    module.order.push(id);
                }
            }
        }
    }
}
