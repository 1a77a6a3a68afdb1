//! What a spreadsheet does to a puzzle of 81 digits, which it takes for a number.

/// The digits that a floating-point number keeps.
const PRECISION: usize = 17;

/// What has become of the puzzle that the line should hold, if it is gone.
pub(crate) fn damage(line: &str) -> Option<&'static str> {
    let formula =
        "a spreadsheet has left the error of a formula here; if the puzzle was taken for one, format it as text";
    is_rounded(line).then_some(ROUNDED).or(is_error(line.trim_start()).then_some(formula))
}

/// What is left of a failed formula, or of a puzzle that starts with dashes or pluses. It is no comment.
pub(crate) fn is_error(field: &str) -> bool {
    const ERRORS: [&str; 9] =
        ["#NAME?", "#VALUE!", "#ERROR!", "#DIV/0!", "#N/A", "#REF!", "#NUM!", "#NULL!", "#SPILL!"];
    ERRORS.iter().any(|error| field.starts_with(error))
}

/// Whether a field of the line is a huge number such as `5.3E+80` or `5,3E+80`.
fn is_rounded(line: &str) -> bool {
    line.match_indices('+').any(|(at, _)| {
        let exponent = line[at + 1..].split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        line[..at].strip_suffix(['E', 'e']).is_some_and(|digits| digits.ends_with(|c: char| c.is_ascii_digit()))
            && matches!(exponent.parse(), Ok(40..=80u8 | 15 | 35))
    })
}

/// The same written out: some digits, and then only zeros. One filled row is no evidence.
#[inline]
pub(crate) fn is_rounded_in_full(field: &str) -> bool {
    let kept = field.trim_end_matches('0');
    (10..=PRECISION).contains(&kept.len())
        && field.len() > 3 * PRECISION
        && is_number(field)
        && kept.bytes().filter(|&byte| byte != b'0').count() >= 4
}

pub(crate) const ROUNDED: &str =
    "a spreadsheet has rounded the puzzle to a number; format its column as text, or write the blanks as dots";

/// What to say of a field that is a 9×9 but for some zeros at its start.
pub(crate) fn dropped_zeros(field: &str) -> Option<String> {
    let missing = 81usize.checked_sub(field.len()).filter(|missing| (1..=40).contains(missing))?;
    let (digits, zeros) = (field.len(), if missing == 1 { "zero" } else { "zeros" });
    let guess = format!("a spreadsheet may have dropped {missing} leading {zeros} from its 81 cells");
    (is_number(field) && field.contains('0')).then(|| format!("the puzzle has {digits} digits; {guess}"))
}

fn is_number(field: &str) -> bool {
    !field.starts_with('0') && field.bytes().all(|byte| byte.is_ascii_digit())
}
