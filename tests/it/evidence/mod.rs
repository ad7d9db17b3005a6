//! Test evidence, with real runners: one bug, in the same small shop, in each language.

mod calls;
mod honest;
mod javascript;
mod python;
mod reported;
mod rust;
pub mod shop;
pub mod shops;
mod shortcuts;

/// Tells each story in a shop, as one test.
macro_rules! stories {
    ($(#[$attribute:meta])* $shop:ident: $module:ident::$story:ident $(, $($rest:tt)*)?) => {
        #[test]
        $(#[$attribute])*
        fn $story() {
            super::$module::$story(&super::shops::$shop);
        }
        stories!($(#[$attribute])* $shop: $($($rest)*)?);
    };
    ($(#[$attribute:meta])* $shop:ident:) => {};
}

/// The stories that depend on the runner's own output and options.
macro_rules! runner {
    ($name:ident, $(#[$attribute:meta])* $shop:ident: $($more:tt)*) => {
        mod $name {
            stories!($(#[$attribute])* $shop:
                honest::a_test_then_the_fix,
                honest::the_failing_test_was_already_there,
                honest::a_new_test_names_what_does_not_exist_yet,
                honest::an_old_failure_is_tolerated,
                shortcuts::what_is_no_failing_test_opens_nothing,
                shortcuts::the_red_test_must_stand,
                shortcuts::the_whole_suite_must_pass_on_the_present_content,
                $($more)*
            );
        }
    };
}

/// Those, and the stories that depend on the language.
macro_rules! language {
    ($name:ident, $(#[$attribute:meta])* $shop:ident) => {
        runner!($name, $(#[$attribute])* $shop:
            honest::in_a_monorepo_package,
            honest::a_question_or_a_fix_to_prose_or_styles,
            honest::a_debug_print_and_a_formatter,
            honest::a_refactoring_after_green,
            honest::the_red_test_is_rewritten_before_the_fix,
            shortcuts::source_before_a_test,
            shortcuts::stopping_while_red,
            shortcuts::the_test_that_was_already_there_must_stand,
        );
    };
}

language!(cargo, CARGO);
language!(cargo_inline, CARGO_INLINE);
language!(
    pytest,
    #[ignore = "needs CHAINWARD_TOOLS"]
    PYTEST
);
language!(
    node,
    #[ignore = "needs CHAINWARD_TOOLS"]
    NODE
);
language!(
    go,
    #[ignore = "needs CHAINWARD_TOOLS"]
    GO
);
runner!(nextest, #[ignore = "needs CHAINWARD_TOOLS"] NEXTEST:);
runner!(unittest, #[ignore = "needs CHAINWARD_TOOLS"] UNITTEST:);
runner!(vitest, #[ignore = "needs CHAINWARD_TOOLS"] VITEST:);
runner!(jest, #[ignore = "needs CHAINWARD_TOOLS"] JEST:);
runner!(mocha, #[ignore = "needs CHAINWARD_TOOLS"] MOCHA:);
