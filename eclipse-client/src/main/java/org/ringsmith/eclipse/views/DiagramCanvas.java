package org.ringsmith.eclipse.views;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.lsp4j.Location;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.graphics.Transform;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.Ui;
import org.ringsmith.eclipse.server.RingsmithServer.Diagram;
import org.ringsmith.eclipse.server.RingsmithServer.Shape;

/** Paints the server's shapes, scaled to the width of the view. It knows nothing of bits. */
final class DiagramCanvas {
    private static final double SMALLEST_SCALE = 0.6;
    private static final double LARGEST_SCALE = 1.25;
    private static final int OPAQUE = 255;
    private static final int TRANSLUCENT = 180;
    private static final Map<String, Integer> FONT_PIXELS = Map.of("title", 14, "field", 12, "gap", 11, "ruler", 10);

    private record Palette(int field, int gap, int overlap, int line, int text) {
        static final Palette LIGHT = new Palette(0xe7f0fb, 0xd9dce0, 0xf0524f, 0x57606a, 0x1f2328);
        static final Palette DARK = new Palette(0x24384f, 0x4a4a4a, 0xe5322d, 0x9aa7b5, 0xe6edf3);

        Color fill(String role) {
            return Ui.color(
                    switch (role) {
                        case "overlap" -> overlap;
                        case "gap" -> gap;
                        default -> field;
                    });
        }
    }

    private final ScrolledComposite scroller;
    private final Canvas canvas;
    private @Nullable Diagram diagram;
    private double scale = 1;

    DiagramCanvas(Composite parent, Consumer<Location> open) {
        scroller = new ScrolledComposite(parent, SWT.H_SCROLL | SWT.V_SCROLL);
        canvas = new Canvas(scroller, SWT.DOUBLE_BUFFERED);
        canvas.setBackground(parent.getDisplay().getSystemColor(SWT.COLOR_LIST_BACKGROUND));
        scroller.setContent(canvas);
        scroller.setExpandHorizontal(true);
        scroller.setExpandVertical(true);
        scroller.addListener(SWT.Resize, event -> fit());
        canvas.addPaintListener(event -> paint(event.gc));
        canvas.addListener(SWT.MouseMove, event -> {
            canvas.setToolTipText(topmost(event, Shape::tooltip)
                    .map(text -> text.replace("&", "&&"))
                    .orElse(null));
            canvas.setCursor(
                    topmost(event, Shape::location).isPresent()
                            ? event.display.getSystemCursor(SWT.CURSOR_HAND)
                            : null);
        });
        canvas.addListener(SWT.MouseUp, event -> {
            if (event.button == 1) {
                topmost(event, Shape::location).ifPresent(open);
            }
        });
    }

    Control control() {
        return scroller;
    }

    void show(@Nullable Diagram shown) {
        diagram = shown;
        fit();
    }

    private void fit() {
        if (diagram == null) {
            scroller.setMinSize(0, 0);
        } else {
            int room = scroller.getSize().x - scroller.getVerticalBar().getSize().x;
            scale = Math.max(SMALLEST_SCALE, Math.min(LARGEST_SCALE, room / diagram.width()));
            scroller.setMinSize(scaled(diagram.width()), scaled(diagram.height()));
        }
        canvas.redraw();
    }

    private List<Shape> shapes() {
        return diagram == null ? List.of() : diagram.shapes();
    }

    private <T> Optional<T> topmost(Event mouse, Function<Shape, @Nullable T> property) {
        return shapes().stream()
                .filter(shape -> bounds(shape).contains(mouse.x, mouse.y))
                .flatMap(shape -> Stream.ofNullable(property.apply(shape)))
                .reduce((below, above) -> above);
    }

    private void paint(GC gc) {
        Palette palette = Ui.isDark(canvas.getBackground()) ? Palette.DARK : Palette.LIGHT;
        Map<String, Font> fonts = new HashMap<>();
        Rectangle damaged = gc.getClipping();
        for (Shape shape : shapes()) {
            Rectangle bounds = bounds(shape);
            if (!damaged.intersects(bounds.x - 1, bounds.y - 1, bounds.width + 2, bounds.height + 2)) {
                continue;
            }
            if (shape.kind().equals("box")) {
                paintBox(gc, shape.role(), bounds, palette);
            } else if (shape.text() != null) {
                gc.setFont(fonts.computeIfAbsent(shape.role(), this::font));
                gc.setForeground(Ui.color(palette.text()));
                paintCentred(gc, shape.text(), bounds, shape.rotated());
            }
        }
        gc.setFont(null);
        fonts.values().forEach(Font::dispose);
    }

    private static void paintBox(GC gc, String role, Rectangle bounds, Palette palette) {
        if (!role.equals("ruler") && !role.equals("title")) {
            // An overlap lies on top of its field.
            gc.setAlpha(role.equals("overlap") ? TRANSLUCENT : OPAQUE);
            gc.setBackground(palette.fill(role));
            gc.fillRectangle(bounds);
            gc.setAlpha(OPAQUE);
        }
        gc.setForeground(Ui.color(palette.line()));
        gc.drawRectangle(bounds);
    }

    /** Shrinks the text if this system's font is wider than the server reckoned. */
    private static void paintCentred(GC gc, String text, Rectangle bounds, boolean rotated) {
        Point extent = gc.stringExtent(text);
        float shrink = Math.min(1, (float) (rotated ? bounds.height : bounds.width) / Math.max(1, extent.x));
        Transform transform = new Transform(gc.getDevice());
        transform.translate(bounds.x + bounds.width / 2f, bounds.y + bounds.height / 2f);
        transform.rotate(rotated ? -90 : 0);
        transform.scale(shrink, shrink);
        gc.setTransform(transform);
        gc.drawString(text, -extent.x / 2, -extent.y / 2, true);
        gc.setTransform(null);
        transform.dispose();
    }

    private Font font(String role) {
        int pixels = FONT_PIXELS.getOrDefault(role, 12);
        int style = role.equals("title") ? SWT.BOLD : SWT.NORMAL;
        int points = (int) Math.round(pixels * scale * 72 / canvas.getDisplay().getDPI().y);
        return new Font(
                canvas.getDisplay(),
                JFaceResources.getTextFont().getFontData()[0].getName(),
                points,
                style);
    }

    private Rectangle bounds(Shape shape) {
        int left = scaled(shape.x());
        int top = scaled(shape.y());
        return new Rectangle(
                left, top, scaled(shape.x() + shape.width()) - left, scaled(shape.y() + shape.height()) - top);
    }

    private int scaled(double length) {
        return (int) Math.round(length * scale);
    }
}
