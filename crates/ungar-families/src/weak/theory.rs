//! What is known about the Ungar game on the weak order.

use ungar_game::Theory;

use super::WeakOrder;

impl Theory for WeakOrder {}
