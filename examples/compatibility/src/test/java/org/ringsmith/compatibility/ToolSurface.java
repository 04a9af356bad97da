package org.ringsmith.compatibility;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.ringsmith.cli.Commands;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import picocli.CommandLine.Model.OptionSpec;

/** The surfaces of the command line and of the Maven plugin. */
final class ToolSurface {
    private ToolSurface() {}

    static Surface ofCommands() throws ClassNotFoundException {
        Surface surface = new Surface();
        for (String command : Commands.names()) {
            Set<String> facts = surface.factsOf("ringsmith " + command);
            Commands.spec(command).options().forEach(option -> read(option, facts));
        }
        Commands.run(List.of("explain"))
                .out()
                .lines()
                .filter(line -> line.matches("\\s*[a-z][a-z0-9-]*\\s\\s.*"))
                .forEach(line ->
                        surface.factsOf("codes of findings").add(line.strip().split(" ", 2)[0]));
        return surface;
    }

    private static void read(OptionSpec option, Set<String> facts) {
        for (String name : option.names()) {
            facts.add(option.arity().max() == 0 ? name : name + " VALUE");
            if (option.isMultiValue()) {
                facts.add(name + " can be repeated");
            }
        }
        String name = option.longestName();
        if (option.completionCandidates() != null) {
            option.completionCandidates().forEach(value -> facts.add(name + " " + value.toLowerCase(Locale.ROOT)));
        }
        if (option.initialValue() instanceof Enum<?> initial) {
            facts.add(name + " defaults to " + initial.name().toLowerCase(Locale.ROOT));
        }
        if (option.required()) {
            facts.add(Surface.MUST_GIVE + name);
        }
    }

    static Surface ofPlugin(Path descriptor) throws IOException, ParserConfigurationException, SAXException {
        Element plugin = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(descriptor.toFile())
                .getDocumentElement();
        Surface surface = new Surface();
        for (Element mojo : all(plugin, "mojo")) {
            Set<String> facts = surface.factsOf(text(plugin, "goalPrefix") + ":" + text(mojo, "goal"));
            all(mojo, "phase").forEach(phase -> facts.add("runs in " + phase.getTextContent()));
            for (Element parameter : all(mojo, "parameter")) {
                if (text(parameter, "editable").equals("true")) {
                    read(parameter, all(mojo, "configuration").getFirst(), facts);
                }
            }
        }
        return surface;
    }

    private static void read(Element parameter, Element configuration, Set<String> facts) {
        String name = text(parameter, "name");
        facts.add(name + " is a " + text(parameter, "type"));
        boolean hasDefault = false;
        for (Element setting : all(configuration, name)) {
            if (!setting.getTextContent().isEmpty()) {
                facts.add(name + " is set by " + setting.getTextContent());
            }
            if (setting.hasAttribute("default-value")) {
                facts.add(name + " defaults to " + setting.getAttribute("default-value"));
                hasDefault = true;
            }
        }
        if (text(parameter, "required").equals("true") && !hasDefault) {
            facts.add(Surface.MUST_GIVE + name);
        }
    }

    private static List<Element> all(Element parent, String tag) {
        NodeList nodes = parent.getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> (Element) nodes.item(i))
                .toList();
    }

    private static String text(Element parent, String tag) {
        return all(parent, tag).getFirst().getTextContent();
    }
}
