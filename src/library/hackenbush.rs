//! Builtins that make Hackenbush positions and take them apart.

use std::any::Any;
use std::rc::Rc;

use cgt_base::budget::with_stack;
use cgt_base::error::{Error, Result, bail, error};
use cgt_base::files;
use cgt_engine::form::{Form, Kind};
use cgt_engine::rules::Colour;
use cgt_engine::rules::hackenbush::formats::Loaded;
use cgt_engine::rules::hackenbush::infinite::text::{self, Colours};
use cgt_engine::rules::hackenbush::infinite::{InfiniteHackenbush, Tail};
use cgt_engine::rules::hackenbush::{Builder, Edge, GROUND, Graph, HackenbushPosition, Name, Vertex, formats, stalk};

use super::text::path_at;
use crate::eval::{Builtin, Call, List, Value, builtin};

pub const BUILTINS: &[Builtin] = &[
    builtin(
        "stalk(colours)",
        "A stalk from the ground up: `B`, `L` or `+` is blue, `R` or `-` red, `G` or `E` green; `(BR)^3` and `B^ω` repeat.",
        &[("stalk(\"BBRB\")", "7/4"), ("stalk(\"G^7\")", "*7"), ("stalk(\"(BR)^ω\")", "2/3")],
        |call| {
            warn_of_signs_among_letters(call)?;
            let mut builder = Builder::new();
            match call.parse_at(0, |written| text::read(written, &stalk::STRING, &call.budget))? {
                Colours::Finite(colours) => {
                    builder.path(GROUND, &colours, None, &call.budget)?;
                    Ok(position(call, builder.finish(&call.budget)?))
                }
                Colours::Infinite(colours) => {
                    let tails = vec![Tail::new(GROUND, colours, &call.budget)?];
                    call.infinite_hackenbush(
                        InfiniteHackenbush { graph: builder.finish(&call.budget)?, tails },
                        call.span,
                    )
                }
            }
        },
    ),
    builtin(
        "stalk_of(x)",
        "The colours of the stalk worth the number x, which are its `signs`.",
        &[("stalk_of(11/8)", "\"BBRRB\""), ("stalk_of(1/3)", "\"BR (RB)^ω\"")],
        super::signs::spelled,
    ),
    builtin(
        "hackenbush(edges)",
        "A position from a list of `[vertex, vertex, colour]` with the ground at 0, or from CGSuite's notation.",
        &[("hackenbush([[0, 1, \"blue\"], [1, 2, \"red\"]])", "1/2"), ("hackenbush(\"l(l;rl)\")", "3/2")],
        |call| {
            let graph = match &call.args[0] {
                Value::Text(_) => call.parse_at(0, |text| formats::cgsuite::read(text, &call.budget))?,
                Value::List(edges) => call.arg(0, |_| from_list(call, edges))?,
                _ => return Err(call.wrong(0, "a list of edges or a string")),
            };
            Ok(position(call, graph))
        },
    ),
    builtin(
        "load_hackenbush(path, ground?)",
        "A position from an edge list, DOT or node-link JSON. The ground is `ground` or `0`, unless a vertex or a list of them is given.",
        &[],
        load,
    ),
    builtin(
        "edges(H)",
        "The edges of a position, or of a sum of positions, as `hackenbush` takes them.",
        &[("edges(stalk(\"BR\"))", "[[0, 1, \"blue\"], [1, 2, \"red\"]]")],
        edges,
    ),
    builtin(
        "graft(G, vertex, H)",
        "H planted on a vertex of G. Vertices of H whose names are taken get new numbers.",
        &[("graft(stalk(\"BB\"), 1, stalk(\"R\"))", "1")],
        graft,
    ),
];

const VERTEX: &str = "a whole number or a string that names a vertex";

fn position(call: &Call, graph: Graph) -> Value {
    Form::of(HackenbushPosition::new(graph)).written_at(call.span).into()
}

/// An argument as one graph. It may be made of positions by sums, negatives and multiples.
pub(super) fn graph_at(call: &Call, index: usize) -> Result<Rc<Graph>> {
    if !call.args[index].is_numeric() {
        return Err(call.wrong(index, "a Hackenbush position"));
    }
    call.arg(index, |value| {
        let form = call.to_form(value)?;
        if let Some(graph) = graph_of(call, &form)? {
            return Ok(graph.clone());
        }
        let mut builder = Builder::new();
        plant(call, &mut builder, &form, false)?;
        Ok(Rc::new(builder.finish(&call.budget)?))
    })
}

fn graph_of<'a>(call: &Call, form: &'a Form) -> Result<Option<&'a Rc<Graph>>> {
    let Some(Kind::Position(position)) = form.kind() else { return Ok(None) };
    let position: &dyn Any = &**position;
    position.downcast_ref::<HackenbushPosition>().map(|bush| bush.graph(&call.budget)).transpose()
}

fn plant(call: &Call, builder: &mut Builder, form: &Form, is_negative: bool) -> Result<()> {
    call.budget.poll()?;
    with_stack(|| match (form.kind(), graph_of(call, form)?) {
        (_, Some(graph)) => builder.plant(graph, GROUND, is_negative, &call.budget),
        (Some(Kind::Sum(terms)), _) => terms.iter().try_for_each(|term| plant(call, builder, term, is_negative)),
        (Some(Kind::Negative(inner)), _) => plant(call, builder, inner, !is_negative),
        (Some(Kind::Copies(count, inner)), _) => {
            let before = builder.edge_count();
            plant(call, builder, inner, is_negative)?;
            let each = builder.edge_count() - before;
            let copies = if each == 0 { 1 } else { count.size() };
            builder.make_room(each.saturating_mul(copies - 1), &call.budget)?;
            (1..copies).try_for_each(|_| plant(call, builder, inner, is_negative))
        }
        _ if form.is_plain_zero() => Ok(()),
        _ => bail!("this is not a Hackenbush position, or a sum of them";
            "make one with `stalk(\"BR\")` or `hackenbush < … >`; a value alone has no edges"),
    })
}

fn from_list(call: &Call, edges: &List) -> Result<Graph> {
    let mut builder = Builder::new();
    let place = |index: usize| format!("the edge at index {index}");
    for (index, edge) in edges.iter(&call.budget).enumerate() {
        add_edge(call, &mut builder, &edge?).map_err(|error| error.prefixed(&place(index)))?;
    }
    builder.finish_or(&call.budget, |edge, error| error.prefixed(&place(edge)))
}

fn add_edge(call: &Call, builder: &mut Builder, edge: &Value) -> Result<()> {
    let parts = match edge {
        Value::List(parts) if matches!(parts.length().size(), 2 | 3) => parts.items(&call.budget)?,
        _ => bail!("{} is not an edge", call.brief(edge); "an edge is two vertices and a colour: `[0, 1, \"blue\"]`"),
    };
    let colour = match parts.get(2) {
        Some(colour) => {
            let word = call.to_text(colour)?;
            let unknown =
                || error!("{} is not a colour", call.brief(colour); "the colours are \"blue\", \"red\" and \"green\"");
            stalk::STRING.colour(word).ok_or_else(unknown)?
        }
        None if matches!(&parts[1], Value::Text(word) if Colour::from_word(word).is_some()) => {
            bail!("{} has only one vertex", call.brief(edge); "an edge is two vertices and a colour: `[0, 1, \"blue\"]`")
        }
        None => Colour::Green,
    };
    let (from, to) = (builder.vertex(name(call, &parts[0])?), builder.vertex(name(call, &parts[1])?));
    builder.edge(from, to, colour);
    Ok(())
}

fn name(call: &Call, vertex: &Value) -> Result<Name> {
    match vertex {
        Value::Int(number) => Ok(Name::Number(*number)),
        Value::Text(word) if !word.is_empty() => Ok(Name::read(word)),
        _ => Err(call.expected(VERTEX, vertex)),
    }
}

fn load(call: &Call) -> Result<Value> {
    let path = path_at(call, 0)?;
    let ground = |vertex: &Value| match vertex {
        Value::Text(word) => Ok(word.to_string()),
        Value::Int(number) => Ok(number.to_string()),
        _ => Err(call.expected(VERTEX, vertex)),
    };
    let grounds = match call.args.get(1) {
        None => Vec::new(),
        Some(Value::List(list)) if list.length().is_zero() => return Err(call.wrong(1, "at least one vertex")),
        Some(Value::List(_)) => call.each_at(1, ground)?,
        Some(_) => vec![call.arg(1, ground)?],
    };
    let text = files::read_text(call.budget.host(), &path, &call.budget)?;
    let in_file = |error: Error| error.prefixed(&format!("in `{}`", path.display()));
    let Loaded { graph, warnings } = formats::read_file(&text, &grounds, &call.budget).map_err(in_file)?;
    warnings.into_iter().try_for_each(|warning| call.report_warning(&in_file(warning).at(call.span)))?;
    Ok(position(call, graph))
}

fn edges(call: &Call) -> Result<Value> {
    let graph = graph_at(call, 0)?;
    let colours = Colour::ALL.map(|colour| Value::from(colour.word()));
    let vertex = |vertex| match graph.names.of(vertex) {
        Name::Number(number) => Value::Int(*number),
        Name::Word(word) => Value::from(&**word),
    };
    let mut items = List::room_for(graph.edges.len(), &call.budget)?;
    for &Edge { ends: [from, to], colour } in &graph.edges {
        call.budget.poll()?;
        items.push(Value::list(vec![vertex(from), vertex(to), colours[colour as usize].clone()])?);
    }
    Value::list(items)
}

fn graft(call: &Call) -> Result<Value> {
    let (base, top) = (graph_at(call, 0)?, graph_at(call, 2)?);
    let mut builder = Builder::new();
    builder.plant(&base, GROUND, false, &call.budget)?;
    let root = call.arg(1, |vertex| find_vertex(&builder, &name(call, vertex)?))?;
    builder.plant(&top, root, false, &call.budget)?;
    Ok(position(call, builder.finish(&call.budget)?))
}

/// An edge list's names are kept in lower case, so they are found however the file spelled them.
fn find_vertex(builder: &Builder, name: &Name) -> Result<Vertex> {
    builder
        .find(name)
        .or_else(|| builder.find(&Name::read(&name.to_string().to_lowercase())))
        .ok_or_else(|| error!("this position has no vertex `{name}`"; "`edges(G)` shows its vertices"))
}

pub(super) fn warn_of_signs_among_letters(call: &Call) -> Result<()> {
    if !stalk::has_sign_among_letters(call.text_at(0)?) {
        return Ok(());
    }
    call.warn(call.span_of(0), || {
        error!("in this string `+` is blue and `-` is red"; "write the colours with nothing between them, as in `BRB`; add positions outside the quotes")
    })
}
