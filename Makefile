GAME ?= games/platformer
GIMLET = target/release/gimlet

.PHONY: run test soak lint bench build

# Opens a game. With no display, plays its recorded input off screen instead.
run: build
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" != Linux ]; then \
		$(GIMLET) run $(GAME); \
	else \
		echo "There is no display, so $(GAME) plays its recorded input off screen." && \
		tools/install-packages offscreen && \
		$(GIMLET) run $(GAME) --headless --seed 1 --input $(GAME)/playthrough.input --frames 600 \
			--screenshot target/screenshot.png && \
		echo "The picture of frame 600 is in target/screenshot.png."; \
	fi

build:
	@tools/install-packages build
	cargo build --release --locked

test:
	@tools/install-packages build offscreen window counting
	cargo test --workspace --locked

# Plays each example game for a simulated hour, and checks that its memory stays flat.
soak:
	@tools/install-packages build
	cargo test --release --locked --test suite -- --ignored soak/

lint:
	@tools/install-packages build
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
	cargo clippy --no-default-features --locked -- -D warnings
	cargo fmt --manifest-path fuzz/Cargo.toml --check
	cp Cargo.lock fuzz/ && cargo clippy --manifest-path fuzz/Cargo.toml --no-default-features -- -D warnings
	RUSTDOCFLAGS="-D warnings" cargo doc --no-default-features --no-deps --locked
	@if cargo tree --no-default-features --locked --edges normal --prefix none | grep -E '^(sdl2|glow|khronos-egl|clap|zip) '; then \
		echo "A program that embeds Gimlet must not link that."; exit 1; \
	fi
	@if cargo tree --no-default-features --features offscreen --locked --edges normal --prefix none | grep '^sdl2 '; then \
		echo "A program that only draws must not link that."; exit 1; \
	fi

bench: build
	@tools/install-packages offscreen peers
	benches/run.py
