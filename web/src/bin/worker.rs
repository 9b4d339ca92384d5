fn main() {
    toolsmith_web::worker::serve();
}
