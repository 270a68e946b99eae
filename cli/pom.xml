<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.filtersmith</groupId>
    <artifactId>filtersmith-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>filtersmith-cli</artifactId>
  <description>The filtersmith command.</description>

  <properties>
    <module.name>filtersmith.cli</module.name>
    <test.jit.level>4</test.jit.level>
    <command.jar>filtersmith.jar</command.jar>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.filtersmith</groupId>
      <artifactId>filtersmith-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.filtersmith</groupId>
      <artifactId>filtersmith-processor</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.filtersmith</groupId>
      <artifactId>filtersmith-filters</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.filtersmith</groupId>
      <artifactId>filtersmith-io</artifactId>
    </dependency>
    <!-- javac warns when it cannot read the annotation on the processor's class. -->
    <dependency>
      <groupId>com.google.auto.service</groupId>
      <artifactId>auto-service-annotations</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- The filter processor is a library here. An explicit path keeps javac from running it on this module. -->
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.jspecify</groupId>
              <artifactId>jspecify</artifactId>
              <version>1.0.0</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/${command.jar}</outputFile>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>filtersmith.cli.Main</mainClass>
                  <manifestEntries>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                    <Implementation-Title>filtersmith</Implementation-Title>
                    <Implementation-Vendor>filtersmith</Implementation-Vendor>
                    <Implementation-Version>${project.version}</Implementation-Version>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
