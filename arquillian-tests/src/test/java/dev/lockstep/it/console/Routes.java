package dev.lockstep.it.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.HttpMethod;
import java.io.File;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The console's routes, read from its classes, so that a new one is tested without anyone thinking of it. */
final class Routes {
    private static final Pattern CHOICE = Pattern.compile("\\{\\w+: *([a-z|-]+)}");

    record Route(String method, String path) {}

    private Routes() {}

    /** All but the GETs. */
    static List<Route> posted() throws Exception {
        Path web = classesOf("web");
        List<URL> path = new ArrayList<>();
        for (String module : List.of("web", "ejb/runtime", "ejb/core", "ejb/api")) {
            path.add(classesOf(module).toUri().toURL());
        }
        List<Route> routes = new ArrayList<>();
        try (var loader = new URLClassLoader(path.toArray(URL[]::new), Routes.class.getClassLoader());
                Stream<Path> files = Files.walk(web.resolve("dev/lockstep/web/console"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (Files.readString(file, ISO_8859_1).contains("Ljakarta/ws/rs/Path;")) {
                    String name = web.relativize(file).toString().replace(File.separatorChar, '.');
                    add(loader.loadClass(name.replaceFirst("\\.class$", "")), routes);
                }
            }
        }
        return routes;
    }

    private static void add(Class<?> resource, List<Route> routes) {
        for (Method method : resource.getMethods()) {
            for (Annotation annotation : method.getAnnotations()) {
                HttpMethod verb = annotation.annotationType().getAnnotation(HttpMethod.class);
                if (verb != null && !(annotation instanceof GET)) {
                    examples(("/console" + pathOf(resource) + pathOf(method)).replaceAll("/+", "/"))
                            .forEach(example -> routes.add(new Route(verb.value(), example)));
                }
            }
        }
    }

    private static Stream<String> examples(String template) {
        Matcher choice = CHOICE.matcher(template);
        return choice.find()
                ? Arrays.stream(choice.group(1).split("\\|")).flatMap(each -> examples(choice.replaceFirst(each)))
                : Stream.of(template.replaceAll("\\{[^}]*}", "1"));
    }

    private static String pathOf(AnnotatedElement element) {
        var path = element.getAnnotation(jakarta.ws.rs.Path.class);
        return path == null ? "" : "/" + path.value();
    }

    private static Path classesOf(String module) {
        return Path.of("..", module, "target", "classes");
    }
}
