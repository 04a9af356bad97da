package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's set-up in Neovim, against {@code ringsmith lsp}. */
class NeovimIT {
    private static final Path ROOT = Path.of(System.getProperty("ringsmith.root"));

    /** Opens a broken file, and reports what a user would see on the way to mending it. */
    private static final String SESSION = """
            local function say(text) io.stdout:write(text, "\\n") end
            local function await(what, test) assert(vim.wait(120000, test, 50), "waited in vain for " .. what) end
            local function ask(method, params)
              local _, answer = next(assert(vim.lsp.buf_request_sync(0, method, params, 60000)))
              return answer.result
            end
            local function session()
              vim.cmd("edit my\\\\ device.wqe")
              await("the overlap", function() return #vim.diagnostic.get(0) > 0 end)
              local found = vim.diagnostic.get(0)[1]
              say(vim.bo.filetype .. " line " .. found.lnum + 1 .. ": " .. found.code)

              vim.api.nvim_win_set_cursor(0, { 5, 12 })
              say(ask("textDocument/hover", vim.lsp.util.make_position_params(0, "utf-16")).contents.value)
              local params = vim.lsp.util.make_range_params(0, "utf-16")
              params.context = { diagnostics = {} }
              vim.lsp.util.apply_workspace_edit(ask("textDocument/codeAction", params)[1].edit, "utf-16")
              await("the fix", function() return #vim.diagnostic.get(0) == 0 end)
              vim.lsp.util.apply_text_edits(
                ask("textDocument/formatting", vim.lsp.util.make_formatting_params()), vim.fn.bufnr(), "utf-16")
              vim.cmd("write")

              vim.api.nvim_win_set_cursor(0, { 7, 9 })
              vim.cmd("normal gd")
              await("the definition", function() return vim.fn.expand("%:t") == "common.wqe" end)
              say("clients: " .. #(vim.lsp.get_clients or vim.lsp.get_active_clients)())
            end
            local ok, problem = pcall(session)
            say(ok and "done" or problem)
            vim.cmd("qall!")
            """;

    @TempDir
    Path folder;

    @Test
    void theManualsSetUpWorks() throws Exception {
        String path = System.getenv("PATH");
        assumeTrue(
                Stream.of(path.split(":")).anyMatch(entry -> Files.isExecutable(Path.of(entry, "nvim"))),
                "needs nvim: apt-get install neovim");
        Matcher setUp =
                Pattern.compile("(?s)```lua\n(.*?)```").matcher(Files.readString(ROOT.resolve("docs/editors.md")));
        assertThat(setUp.find()).isTrue();
        Files.writeString(folder.resolve("init.lua"), setUp.group(1));
        Files.writeString(folder.resolve("session.lua"), SESSION);
        Files.writeString(folder.resolve("common.wqe"), "layout Sge { addr: le64 }\n");
        Path device = Files.writeString(folder.resolve("my device.wqe"), """
                import "common.wqe"
                layout Wqe {
                  hdr: le32 {
                    [7:0] opcode
                    [11:4] index
                  }
                  sge:   Sge
                }
                """);

        Path output = folder.resolve("output.txt");
        ProcessBuilder builder = new ProcessBuilder(
                        "nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "-c", "luafile session.lua")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().put("PATH", ROOT + ":" + path);
        Stream.of("CONFIG", "DATA", "STATE", "CACHE")
                .forEach(kind -> builder.environment()
                        .put("XDG_" + kind + "_HOME", folder.resolve(".home").toString()));
        Process neovim = builder.start();
        try {
            assertThat(neovim.waitFor(5, TimeUnit.MINUTES)).isTrue();
        } finally {
            neovim.destroy();
        }

        assertThat(Files.readString(output))
                .containsSubsequence("wqe line 5: overlap", "mask    0x00000ff0", "clients: 1", "done");
        assertThat(Files.readString(device)).contains("    [7:0]  opcode\n    [15:8] index\n  }\n  sge: Sge\n");
    }
}
