package io.gale.cli.program;

import io.gale.cli.base.Refusal;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Looks into a user's jar, to say what is wrong with it. */
final class JarContents {
    private static final String CLASS = ".class";

    private JarContents() {}

    /** Refuses a file that the JVM would silently leave off the class path, or load nothing from. */
    static void check(Path jar) {
        if (!Files.isRegularFile(jar)) {
            throw new Refusal(
                    Files.isDirectory(jar) ? jar + " is a folder, not a jar." : "There is no jar " + jar + ".");
        }
        if (jar.toString().contains(File.pathSeparator)) {
            throw new Refusal("A class path cannot hold the '" + File.pathSeparator + "' in " + jar + ". Rename it.");
        }
        if (!Files.isReadable(jar)) {
            throw new Refusal("Permission is denied for " + jar + ".");
        }
        try (JarFile opened = new JarFile(jar.toFile())) {
            // The first read checks the signature, if there is one.
            ZipEntry manifest = opened.getEntry(JarFile.MANIFEST_NAME);
            if (manifest != null) {
                opened.getInputStream(manifest).close();
            }
        } catch (SecurityException e) {
            throw new Refusal(jar + " has a signature that does not fit it, as a bundled library may leave behind, so"
                    + " Java loads none of its classes. Build it without META-INF/*.SF, *.DSA, *.EC and *.RSA.");
        } catch (IOException e) {
            throw new Refusal(jar + " cannot be read as a jar (" + e.getMessage() + "). Build or copy it again.");
        }
    }

    /** Returns a sentence for one who named a class that is not there. */
    static String advice(Path jar, String missingClass) {
        String simpleName = simpleName(missingClass.replaceFirst("\\.(class|java)$", ""));
        String general = "Give the main class's full name, with its package.";
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.endsWith(CLASS))
                    .map(name ->
                            name.substring(0, name.length() - CLASS.length()).replace('/', '.'))
                    .filter(name -> simpleName(name).equalsIgnoreCase(simpleName))
                    .findFirst()
                    .map(name -> "Did you mean " + name + "?")
                    .orElse(general);
        } catch (IOException e) {
            return general;
        }
    }

    private static String simpleName(String className) {
        return className.replaceFirst(".*[./$]", "");
    }
}
