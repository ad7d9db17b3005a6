use chainward_checkout::{Checkout, cached};
use chainward_engine::{Policy, Problem};
use chainward_formats::{Inputs, compile};

/// The policy of these inputs, compiled only if they differ from the last ones.
pub(super) fn policy(checkout: &Checkout, inputs: &Inputs) -> Result<Policy, Problem> {
    // All projects without a config have the same policy, so they share one file.
    let tree = checkout.tree();
    let slot = ("policy", tree.is_configured().then(|| tree.config_root()));
    cached(checkout.user(), slot, inputs, || {
        let compiled = compile(inputs);
        compiled.error().cloned().map_or(Ok(compiled.policy), Err)
    })
}
