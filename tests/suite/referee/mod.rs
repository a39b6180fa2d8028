//! The referee, one scenario at a time.

mod arcade;
mod ball_out;
mod game_states;
mod goals;
mod holding;
mod humanoid;
mod illegal_defender;
mod kick_off;
mod own_rules;
mod penalties;
mod pushing;
mod shootout;
mod stuck;
mod touches;
mod trial;
