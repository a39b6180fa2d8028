//! Arithmetic as people write it, read by `exmex`.

use exmex::{BinOp, Express, FlatEx, MakeOperators, Operator, ops_factory};

use crate::InputError;

const MOST_CHARACTERS: usize = 1000;
const ALLOWED: &str = "a formula has plain decimals such as 0.001, names, matching brackets, + - * / ^, pi, and the \
    functions exp, ln, sqrt, abs, sin, cos and tanh; every product needs its *, as in 2 * x, and a minus sign that \
    follows an operator needs brackets, as in 2 * (-x)";

fn binary(sign: &str, prio: i64, apply: fn(f64, f64) -> f64) -> Operator<'_, f64> {
    Operator::make_bin(sign, BinOp { apply, prio, is_commutative: false })
}

// The library's own minus sign would bind tighter than `^`, and make -x^2 positive. Here it only subtracts.
ops_factory!(
    Arithmetic,
    f64,
    binary("+", 0, |a, b| a + b),
    binary("-", 1, |a, b| a - b),
    binary("*", 2, |a, b| a * b),
    binary("/", 3, |a, b| a / b),
    binary("^", 4, f64::powf),
    Operator::make_unary("exp", f64::exp),
    Operator::make_unary("ln", f64::ln),
    Operator::make_unary("sqrt", f64::sqrt),
    Operator::make_unary("abs", f64::abs),
    Operator::make_unary("sin", f64::sin),
    Operator::make_unary("cos", f64::cos),
    Operator::make_unary("tanh", f64::tanh),
    Operator::make_constant("pi", std::f64::consts::PI)
);

pub struct Formula(FlatEx<f64, Arithmetic>);

impl Formula {
    pub fn parse(text: &str) -> Result<Self, InputError> {
        InputError::check("formula (how many characters)", text.chars().count(), 1..=MOST_CHARACTERS)?;
        let unreadable = |why: &str| InputError::at("formula", format!("can't be read: {why}; {ALLOWED}"));
        if text.contains(',') {
            return Err(unreadable("it has a comma, but decimals take a point and no function takes two values"));
        }
        let one_line = text.replace(char::is_whitespace, " ");
        let from_zero = |part: &str| format!("{}{part}", if part.trim_start().starts_with('-') { "0" } else { "" });
        let text: String = one_line.split_inclusive('(').map(from_zero).collect();
        FlatEx::parse(&text)
            .map(Self)
            .map_err(|_| unreadable(&format!("`{}` is not arithmetic that it knows", one_line.trim())))
    }

    /// The names in it.
    pub fn names(&self) -> &[String] {
        self.0.var_names()
    }

    /// Its value, given that of each name in turn.
    pub fn value(&self, values: &[f64]) -> f64 {
        self.0.eval(values).unwrap_or(f64::NAN)
    }
}
