//! Stocks and orders.

mod amending;
mod census;
mod changing;
mod deleting;
mod dormant;
mod draw;
mod erasure;
mod holds;
mod limits;
mod line;
mod orders;
mod rows;
mod seats;
mod stocks;
mod transfers;
mod waiting_list;
mod without_tick;
