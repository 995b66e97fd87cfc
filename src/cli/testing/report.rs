//! The outcomes of tests, for people and as JUnit XML.

use std::fmt::Write;

use super::Outcome;

pub fn line(outcome: &Outcome) -> String {
    format!("test {} ... {}\n", outcome.test.full_name(), verdict(outcome.failure.is_none()))
}

/// Each failure in full, and then the totals.
pub fn summary(outcomes: &[Outcome], filtered_out: usize) -> String {
    let mut text = String::new();
    for outcome in outcomes {
        if let Some(failure) = &outcome.failure {
            let _ = write!(text, "\n---- {} ----\n{}", outcome.test.full_name(), failure.details);
        }
    }
    let failed = failures(outcomes);
    let (verdict, passed) = (verdict(failed == 0), outcomes.len() - failed);
    text + &format!("\ntest result: {verdict}. {passed} passed; {failed} failed; {filtered_out} filtered out\n")
}

/// One suite for each file.
pub fn junit(outcomes: &[Outcome]) -> String {
    let totals = |outcomes: &[Outcome]| format!(r#"tests="{}" failures="{}""#, outcomes.len(), failures(outcomes));
    let mut xml = format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n", totals(outcomes));
    for suite in outcomes.chunk_by(|one, next| one.test.group == next.test.group) {
        let group = escape(&suite[0].test.group);
        let _ = writeln!(xml, r#"  <testsuite name="{group}" {}>"#, totals(suite));
        for Outcome { test, failure, time } in suite {
            let (name, seconds) = (escape(&test.name), time.as_secs_f64());
            let _ = write!(xml, r#"    <testcase classname="{group}" name="{name}" time="{seconds:.3}">"#);
            if let Some(failure) = failure {
                let (message, details) = (escape(&failure.message), escape(&failure.details));
                let _ = write!(xml, r#"<failure message="{message}">{details}</failure>"#);
            }
            xml.push_str("</testcase>\n");
        }
        xml.push_str("  </testsuite>\n");
    }
    xml + "</testsuites>\n"
}

pub fn failures(outcomes: &[Outcome]) -> usize {
    outcomes.iter().filter(|outcome| outcome.failure.is_some()).count()
}

fn verdict(passed: bool) -> &'static str {
    if passed { "ok" } else { "FAILED" }
}

/// XML has no way at all to write most control characters.
fn escape(text: &str) -> String {
    let is_forbidden = |character| matches!(character, '\0'..='\x08' | '\x0b'..='\x1f' | '\u{fffe}' | '\u{ffff}');
    let text = text.replace(is_forbidden, "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
