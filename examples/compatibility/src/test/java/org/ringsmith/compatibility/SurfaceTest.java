package org.ringsmith.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The comparison finds each kind of break, and lets additions pass. */
class SurfaceTest {
    @TempDir
    Path scratch;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            class A { public void m() {} }                    | class A { void m() {} }                           | lost void m()
            class A { public void m(int a) {} }               | class A { public void m(long a) {} }              | lost void m(int)
            class A { public void m() {} }                    | class A { public int m() { return 0; } }          | lost void m()
            class A { public void m() {} }                    | class A { public static void m() {} }             | lost void m()
            class A { public void m() {} }                    | class A { public void m() throws Exception {} }   | lost void m()
            class A { public void m() {} }                    | class A { public final void m() {} }              | lost override void m()
            class A { protected void m() {} }                 | class A {}                                        | lost inherit void m()
            class A { public int f; }                         | class A { public final int f = 0; }               | lost int f
            class A { public Comparable<String> f; }          | class A { public Comparable<Long> f; }            | lost Comparable<String> f
            interface A { int N = 1; }                        | interface A { int N = 2; }                        | lost static final int N = 1
            interface A { String S = "a # b"; }               | interface A { String S = "a # c"; }               | lost static final String S = "a # b"
            enum A { X, Y }                                   | enum A { X }                                      | lost static final A Y
            record A(int a) {}                                | record A(int a, int b) {}                         | lost new(int)
            record A(int a, int b) {}                         | record A(int b, int a) {}                         | reordered the parameters of new(int, int)
            interface A {}                                    | interface A { void m(); }                         | users now must implement void m()
            interface A { default void m() {} }               | interface A { void m(); }                         | users now must implement void m()
            interface A {}                                    | interface A extends Runnable {}                   | users now must implement void run()
            abstract class A {}                               | abstract class A { protected abstract void m(); } | users now must implement void m()
            class A {}                                        | final class A {}                                  | lost extendable
            interface A {}                                    | sealed interface A { record B() implements A {} } | lost extendable
            class A {}                                        | abstract class A {}                               | lost new()
            class A implements Cloneable {}                   | class A {}                                        | lost is a Cloneable
            """)
    void findsABreak(String before, String after, String expected) throws Exception {
        assertThat(breaks(before, after)).contains("p.A: " + expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            class A { void m() {} }                    | class A { public int f; public void n() {} }
            class A { protected void m() {} }          | class A { public void m() {} }
            final class A { public void m() {} }       | class A extends B {} class B { public void m() {} }
            interface A { void m(); }                  | interface A { default void m() {} default void n() {} }
            record A(int a) {}                         | record A(int a, int b) { public A(int a) { this(a, 0); } }
            interface A { void m(int a, int b); }      | interface A { void m(int a, int c); }
            sealed interface A { enum B implements A {} } | sealed interface A { void m(); enum B implements A { ; public void m() {} } }
            """)
    void letsACompatibleChangePass(String before, String after) throws Exception {
        assertThat(breaks(before, after)).isEmpty();
    }

    @Test
    void findsAPackageThatIsNoLongerExported() throws Exception {
        Folders.write(scratch.resolve("before/module-info.java"), "module m { exports p; }");
        Folders.write(scratch.resolve("after/module-info.java"), "module m {}");

        assertThat(breaks("class A {}", "class A {}")).containsExactly("p.A: is gone");
    }

    @Test
    void findsAChangedDefaultAndAParameterThatBecameRequired() throws Exception {
        assertThat(plugin("java", false).breaksIn(plugin("c", true)))
                .containsExactly("r:go: lost target defaults to java", "r:go: users now must give file");
    }

    private Surface plugin(String target, boolean fileRequired) throws Exception {
        Path descriptor = scratch.resolve("plugin.xml");
        Folders.write(descriptor, """
                <plugin><goalPrefix>r</goalPrefix><mojo><goal>go</goal>
                  <parameter><name>target</name><type>T</type><required>true</required><editable>true</editable></parameter>
                  <parameter><name>file</name><type>T</type><required>%s</required><editable>true</editable></parameter>
                  <configuration><target default-value="%s"/></configuration>
                </mojo></plugin>
                """.formatted(fileRequired, target));
        return ToolSurface.ofPlugin(descriptor);
    }

    private List<String> breaks(String before, String after) throws Exception {
        return Surface.parse(surface("before", before).text()).breaksIn(surface("after", after));
    }

    private Surface surface(String name, String type) throws IOException, ReflectiveOperationException {
        Path sources = scratch.resolve(name);
        Folders.write(sources.resolve("p/A.java"), "package p; public " + type);
        return JavaSurface.of(Jdk.compile(sources, List.of(sources), scratch.resolve(name + "-classes")), List.of());
    }
}
