mod editing;
mod model;
mod rays;
mod rebuilds;
mod streaming;
