GAME ?= games/platformer
GIMLET = target/release/gimlet

.PHONY: run test soak lint bench build notices players dist test-targets check-targets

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

lint: web/node_modules
	@tools/install-packages build python-lint
	pyflakes3 tests/network
	mypy --strict --cache-dir target/mypy tests/network
	npm --prefix web run --silent lint
	tools/write-notices.mjs --check
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
	cargo clippy --no-default-features --locked -- -D warnings
	cargo fmt --manifest-path fuzz/Cargo.toml --check
	cp Cargo.lock fuzz/ && cargo clippy --manifest-path fuzz/Cargo.toml --no-default-features -- -D warnings
	RUSTDOCFLAGS="-D warnings" cargo doc --no-default-features --no-deps --locked
	@if cargo tree --no-default-features --locked --edges normal --prefix none | grep -E '^(sdl2|glow|khronos-egl|taffy|rustls|tungstenite|ureq|clap|zip) '; then \
		echo "A program that embeds Gimlet must not link that."; exit 1; \
	fi
	@if cargo tree --no-default-features --features offscreen --locked --edges normal --prefix none | grep '^sdl2 '; then \
		echo "A program that only draws must not link that."; exit 1; \
	fi

bench: build
	@tools/install-packages offscreen peers
	benches/run.py

# Run this when a dependency comes or goes.
notices:
	@tools/install-packages node
	tools/write-notices.mjs

# Builds the players that `gimlet pack` joins games to, and installs them where it looks.
players: player-linux player-windows player-web

player-%:
	tools/build-player $* "$${GIMLET_PLAYERS:-$${XDG_DATA_HOME:-$$HOME/.local/share}/gimlet-players}"

# The downloads for people with no Rust, in target/downloads.
dist:
	tools/make-downloads

# Plays the example games and the script tests under Wine and in Chromium.
test-targets: web/node_modules
	@tools/install-packages build chromium
	cargo build --locked
	tools/build-player web target/players
	GIMLET_PLAYERS=$(CURDIR)/target/players npm --prefix web test
	tools/build-player windows target/players quick
	GIMLET_PLAYERS=$(CURDIR)/target/players tests/windows/run target/cross/x86_64-pc-windows-gnu/quick/gimlet.exe

# Only that the other targets compile.
check-targets:
	tools/with-target wasm32-unknown-unknown cargo clippy --locked --package gimlet-web --target wasm32-unknown-unknown -- -D warnings
	tools/with-target x86_64-pc-windows-gnu cargo check --locked --target x86_64-pc-windows-gnu
	CC_aarch64_apple_darwin=true AR_aarch64_apple_darwin=true \
		tools/with-target aarch64-apple-darwin cargo check --locked --target aarch64-apple-darwin

web/node_modules: web/package-lock.json
	@tools/install-packages node
	npm --prefix web ci --ignore-scripts
	@touch $@

.PHONY: test-editors lint-editors extension

editor/node_modules: editor/package-lock.json
	@tools/install-packages node
	npm --prefix editor ci --ignore-scripts
	@touch $@

# Drives the language server with Neovim, and the debugger and the grammar with VS Code's libraries.
test-editors: editor/node_modules
	@tools/install-packages build
	cargo build --locked
	tools/test-editors

lint: lint-editors
lint-editors: editor/node_modules
	@tools/install-packages luacheck
	npm --prefix editor run lint
	luacheck --quiet --globals vim -- editor/tests

# Makes target/gimlet.vsix, the VS Code extension.
extension: editor/node_modules
	@mkdir -p target
	npm --prefix editor run package
