import java.io.*;
import java.security.*;
import java.security.cert.*;
import java.util.*;
import javax.mail.internet.*;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.cert.jcajce.JcaCertStore;
import org.bouncycastle.cms.*;
import org.bouncycastle.cms.jcajce.*;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.mail.smime.*;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;

/**
 * The other side of AS2's cryptography, as Java products use it. Its arguments are its certificate, its key and the
 * partner's certificate. Each line of input is a command, and gets one line in answer:
 *
 * <pre>
 * open IN OUT          takes off every layer, and answers with the layers and the signed digest
 * wrap IN OUT STEP...  each step is compress, a signature algorithm or a cipher
 * </pre>
 */
public class BouncyCastle {
  static X509Certificate own, partner;
  static PrivateKey key;

  public static void main(String[] args) throws Exception {
    Security.addProvider(new BouncyCastleProvider());
    System.setOut(new PrintStream(System.out, true, "UTF-8"));
    own = certificate(args[0]);
    key = new JcaPEMKeyConverter().getPrivateKey((PrivateKeyInfo) new PEMParser(new FileReader(args[1])).readObject());
    partner = certificate(args[2]);
    for (Scanner lines = new Scanner(System.in); lines.hasNextLine(); ) {
      String[] words = lines.nextLine().split("\t");
      String answer;
      try (InputStream in = new FileInputStream(words[1]); OutputStream out = new FileOutputStream(words[2])) {
        MimeBodyPart part = new MimeBodyPart(in);
        answer = words[0].equals("open") ? open(part, out) : wrap(part, out, Arrays.copyOfRange(words, 3, words.length));
      } catch (Exception error) {
        answer = "failed: " + error.toString().replace('\n', ' ');
      }
      System.out.println(answer);
    }
  }

  static X509Certificate certificate(String path) throws Exception {
    return (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(new FileInputStream(path));
  }

  static String open(MimeBodyPart part, OutputStream out) throws Exception {
    if (part.isMimeType("multipart/signed")) {
      SMIMESigned signed = new SMIMESigned(new MimeMultipart(part.getDataHandler().getDataSource()), "binary");
      SignerInformation signer = signed.getSignerInfos().iterator().next();
      if (!signer.getSID().match(new org.bouncycastle.cert.X509CertificateHolder(partner.getEncoded()))
          || !signer.verify(new JcaSimpleSignerInfoVerifierBuilder().setProvider("BC").build(partner.getPublicKey())))
        throw new SignatureException("The signature is not the partner's");
      return "signed:" + Base64.getEncoder().encodeToString(signer.getContentDigest()) + " " + open(signed.getContent(), out);
    }
    if (part.getContentType().contains("enveloped-data")) {
      RecipientInformation recipient = new SMIMEEnveloped(part).getRecipientInfos().get(new JceKeyTransRecipientId(own));
      byte[] content = recipient.getContent(new JceKeyTransEnvelopedRecipient(key).setProvider("BC"));
      return "encrypted " + open(SMIMEUtil.toMimeBodyPart(content), out);
    }
    if (part.getContentType().contains("compressed-data")) {
      byte[] content = new SMIMECompressed(part).getContent(new ZlibExpanderProvider());
      return "compressed " + open(SMIMEUtil.toMimeBodyPart(content), out);
    }
    if (part.isMimeType("multipart/report"))
      part = (MimeBodyPart) new MimeMultipart(part.getDataHandler().getDataSource()).getBodyPart(1);
    part.getInputStream().transferTo(out);
    return part.getFileName() == null ? part.getContentType() : part.getFileName();
  }

  static String wrap(MimeBodyPart part, OutputStream out, String[] steps) throws Exception {
    String digest = "";
    for (String step : steps) {
      if (step.equals("compress")) {
        SMIMECompressedGenerator generator = new SMIMECompressedGenerator();
        generator.setContentTransferEncoding("binary");
        part = generator.generate(part, new ZlibCompressor());
      } else if (step.contains("with")) {
        SMIMESignedGenerator generator = new SMIMESignedGenerator("binary");
        generator.addSignerInfoGenerator(new JcaSimpleSignerInfoGeneratorBuilder().setProvider("BC").build(step, key, own));
        generator.addCertificates(new JcaCertStore(List.of(own)));
        MimeMultipart multipart = generator.generate(part);
        part = new MimeBodyPart();
        part.setContent(multipart);
        part.setHeader("Content-Type", multipart.getContentType());
        part = reread(part);
        digest = Base64.getEncoder().encodeToString((byte[]) generator.getGeneratedDigests().values().iterator().next());
      } else {
        SMIMEEnvelopedGenerator generator = new SMIMEEnvelopedGenerator();
        generator.setContentTransferEncoding("binary");
        generator.addRecipientInfoGenerator(new JceKeyTransRecipientInfoGenerator(partner).setProvider("BC"));
        var cipher = (org.bouncycastle.asn1.ASN1ObjectIdentifier) CMSAlgorithm.class.getField(step).get(null);
        part = generator.generate(part, new JceCMSContentEncryptorBuilder(cipher).setProvider("BC").build());
      }
    }
    part.writeTo(out);
    return digest;
  }

  static MimeBodyPart reread(MimeBodyPart part) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    part.writeTo(bytes);
    return new MimeBodyPart(new ByteArrayInputStream(bytes.toByteArray()));
  }
}
