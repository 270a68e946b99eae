<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.filtersmith</groupId>
    <artifactId>filtersmith-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>filtersmith-architecture</artifactId>
  <description>Tests that hold the layers, across all modules.</description>

  <properties>
    <module.name>filtersmith.architecture</module.name>
    <maven.source.skip>true</maven.source.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.filtersmith</groupId>
      <artifactId>filtersmith-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.filtersmith</groupId>
      <artifactId>filtersmith-spark</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.filtersmith</groupId>
      <artifactId>filtersmith-codegen</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.filtersmith</groupId>
      <artifactId>filtersmith-examples</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.filtersmith</groupId>
      <artifactId>filtersmith-benchmarks</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
