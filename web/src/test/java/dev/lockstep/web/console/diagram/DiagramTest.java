package dev.lockstep.web.console.diagram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Surroundings;
import java.awt.Rectangle;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class DiagramTest {

    @Test
    void everyExampleIsDrawnWithNoBoxOverAnother() throws Exception {
        try (Stream<Path> files = Files.walk(Path.of("../examples"), 2)) {
            List<Path> examples =
                    files.filter(file -> file.toString().endsWith(".yaml")).toList();
            assertThat(examples).hasSizeGreaterThan(30);
            for (Path example : examples) {
                assertTidy(Files.readString(example));
            }
        }
    }

    @Test
    void randomTreesAreDrawnWithEveryStepAndNoBoxOverAnother() throws Exception {
        for (int seed = 0; seed < 150; seed++) {
            String source = "{workflow: w, steps: " + steps(new Random(seed), 4) + "}";

            Element svg = assertTidy(source);

            assertThat(elements(svg, "text")
                            .filter(text -> text.getTextContent().equals("log")))
                    .hasSize(source.split("log:", -1).length - 1);
        }
    }

    @Test
    void aStepIsMarkedByItsPathItsIdOrAPartOfItAndKnowsItsLine() throws Exception {
        Definition definition = parse("""
                workflow: w
                steps:
                  - {log: one, id: first}
                  - forEach: [1]
                    steps:
                      - log: two
                  - log: three
                """);
        Marks marks = new Marks(
                Set.of("first", "steps[1]", "gone"),
                Set.of("steps[1].item"),
                Set.of("steps[1].steps[0]"),
                Set.of("steps[2]"));

        assertThat(elements(xml(Diagram.svg(definition, marks)), "g")
                        .map(node -> node.getAttribute("data-line") + " " + node.getAttribute("class")))
                .containsExactly(
                        "3 node plain step done",
                        "4 node control step current",
                        "6 node plain step failed",
                        "7 node plain step breakpoint");
    }

    @Test
    void markupStaysText() throws Exception {
        Element svg = assertTidy("""
                workflow: w
                steps:
                  - log: "<b a='1'>&amp;\\x01"
                  - stateMachine:
                      '"><b>': {entry: [{log: x}]}
                """);

        assertThat(elements(svg, "b")).isEmpty();
        assertThat(elements(svg, "text").map(Element::getTextContent)).contains("<b a='1'>&amp;\uFFFD", "\"><b>");
    }

    @Test
    void theLongestDefinitionKeepsItsBoxesAtFullSizeAndItsTextInProportion() throws Exception {
        String one = Diagram.svg(parse("workflow: w\nsteps:\n" + "- log: x\n".repeat(100)), Marks.NONE);
        String all = Diagram.svg(parse("workflow: w\nsteps:\n" + "- log: x\n".repeat(10_000)), Marks.NONE);

        assertThat(xml(all).getAttribute("width")).isEqualTo(xml(one).getAttribute("width"));
        assertThat(xml(all).getAttribute("viewBox"))
                .isEqualTo("0 0 " + xml(all).getAttribute("width") + " " + xml(all).getAttribute("height"));
        assertThat(all.length()).isLessThan(one.length() * 120);
    }

    private static Element assertTidy(String source) throws Exception {
        Definition definition = parse(source);
        Element svg = xml(Diagram.svg(definition, Marks.NONE));
        Rectangle whole = new Rectangle(number(svg, "width"), number(svg, "height"));
        List<Rectangle> boxes = new ArrayList<>();
        List<Rectangle> frames = new ArrayList<>();
        elements(svg, "rect")
                .forEach(rect -> (rect.getAttribute("class").startsWith("frame") ? frames : boxes)
                        .add(new Rectangle(
                                number(rect, "x"), number(rect, "y"), number(rect, "width"), number(rect, "height"))));
        for (Rectangle box : boxes) {
            assertThat(whole.contains(box)).as(source).isTrue();
            assertThat(boxes.stream().filter(box::intersects).count())
                    .as(source)
                    .isOne();
            assertThat(frames.stream().filter(box::intersects)).as(source).allMatch(frame -> frame.contains(box));
        }
        elements(svg, "g")
                .filter(node -> node.getAttribute("class").endsWith(" step"))
                .forEach(node -> assertThat(definition.step(node.getAttribute("data-path")))
                        .as(node.getAttribute("data-path"))
                        .isNotNull());
        return svg;
    }

    private static String steps(Random random, int depth) {
        return IntStream.range(0, 1 + random.nextInt(depth + 1))
                .mapToObj(i -> step(random, depth - 1))
                .collect(Collectors.joining(", ", "[", "]"));
    }

    private static String step(Random random, int depth) {
        List<String> shapes = List.of(
                "if: true, then: @",
                "if: true, then: [], else: @",
                "switch: 1, cases: [{is: 1, steps: @}, {is: 2, steps: []}], default: @",
                "while: true, steps: @",
                "forEach: [1], steps: @",
                "parallel: @",
                "pick: [{receive: a, steps: @}, {delay: 1d}]",
                "try: @, catch: [{error: a, steps: @}, {}], finally: @",
                "sequence: @, onCancel: @",
                "transaction: [{log: x}], undo: [{log: y}], confirm: [{log: z}]",
                "stateMachine: {a: {entry: @, transitions: [{to: b, delay: 1d, steps: @}, {to: a, receive: m}]},"
                        + " b: {exit: @}}, start: b",
                "throw: x");
        if (depth < 0 || random.nextInt(3) == 0) {
            return "{log: x" + " word".repeat(random.nextInt(30)) + "}";
        }
        String[] pieces = shapes.get(random.nextInt(shapes.size())).split("@", -1);
        StringBuilder step = new StringBuilder("{" + pieces[0]);
        for (int i = 1; i < pieces.length; i++) {
            step.append(steps(random, depth)).append(pieces[i]);
        }
        return step + "}";
    }

    private static Definition parse(String source) {
        return Definition.parse(source, Surroundings.ANY);
    }

    private static Element xml(String svg) throws Exception {
        return DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(svg)))
                .getDocumentElement();
    }

    private static Stream<Element> elements(Element root, String name) {
        NodeList nodes = root.getElementsByTagName(name);
        return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i));
    }

    private static int number(Element element, String attribute) {
        return Integer.parseInt(element.getAttribute(attribute));
    }
}
