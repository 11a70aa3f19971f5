mod clipboard;
mod editing;
mod lighting;
mod model;
mod rays;
mod rebuilds;
mod streaming;
